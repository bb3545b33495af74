"""Sorts a painted picture's pixels into regions by their flat colours.

1. Find the patches, which are the connected stretches of one flat colour.
2. Gather patches of the same colour into shades.
3. Drop the shades that are borders or lettering, and then the patches that are too small to be regions.
4. Make a region of each remaining shade or, where colours repeat, of each patch.
5. Give every pixel that is left over to the nearest region.

The thresholds are rules of thumb. After changing one, try it on many kinds of picture.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from scipy import ndimage

from voevoda.base import progress
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.maps.formats.pictures import on_white
from voevoda.maps.formats.regions import check_region_count, not_a_map

Labels = NDArray[np.int32]
Integers = NDArray[np.int64]
Levels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_SAME_COLOUR = 5  # in a noisy picture, levels that differ by about this much or less are one colour
_SMALLEST_REGION = 12  # pixels, where there may be specks
_LEAST_OPAQUE = 128


class SortedPixels(NamedTuple):
    """The region that each pixel of a picture belongs to."""

    labels: Labels  # 0 is nothing
    colours: Integers  # by label
    blur: float  # the width of the picture's lines, or of its blurred edges


class _Patches(NamedTuple):
    """The stretches of flat colour in a picture. The patch with the index i has the label i + 1."""

    labels: Labels  # for each pixel; 0 is no patch
    sizes: Integers
    colours: Integers
    shades: Labels  # for each patch, the index of the patch that stands for all of its colour


def sort_by_colour(picture: Image.Image, source: object, *, lossy: bool) -> SortedPixels:
    """Sort the pixels of an RGBA picture into regions. `lossy` says that its colours are noisy."""
    opaque = np.asarray(picture.getchannel("A")) >= _LEAST_OPAQUE
    rgb_picture = on_white(picture)
    rgb = np.asarray(rgb_picture)
    if opaque.mean() < 0.3 and 8 * _perimeter(opaque) > opaque.sum():
        opaque = np.ones_like(opaque)  # it is thin lines on a clear sheet, and the regions are the clear parts
    progress.report(0.2)

    packed = _pack(rgb)
    flat = (_nearly_flat_pixels(rgb_picture) if lossy else _flat_pixels(packed)) & opaque
    if flat.sum() < 0.4 * opaque.sum() or not flat.any():
        if lossy:
            raise _formless(source)
        blurred = picture.filter(ImageFilter.GaussianBlur(2.5))  # it may be dithered
        with progress.stage(0.2, 1):
            return sort_by_colour(blurred, source, lossy=True)
    patches = _find_patches(flat, rgb, source, lossy=lossy)
    progress.report(0.4)
    return _sort_by_patches(patches, packed, opaque, source, lossy=lossy)


def _formless(source: object) -> RefusalError:
    return not_a_map(source, _("a picture with no flat colours and no clear lines, which can still be traced over"))


def is_noisy(picture: Image.Image) -> bool:
    """Return whether a picture is a JPEG or a scan, even one that was saved again as a PNG.

    Such a picture has many faint steps from one pixel to the next, where a painted one has only sharp steps.
    """
    rows = np.asarray(picture)[::3]
    rgb = np.asarray(on_white(Image.fromarray(rows)))
    steps = np.abs(np.diff(rgb.astype(np.int16), axis=1)).max(axis=2)
    faint_count = ((steps > 0) & (steps < _SAME_COLOUR)).sum()
    sharp_count = (steps >= _SAME_COLOUR).sum()
    return bool(faint_count > max(0.012 * steps.size, 0.6 * sharp_count))


def _flat_pixels(packed: Labels) -> Mask:
    """Mark the top left of each square of four like pixels. Two marks that are side by side have one colour."""
    flat = np.zeros(packed.shape, dtype=bool)
    corner = packed[:-1, :-1]
    flat[:-1, :-1] = (corner == packed[1:, :-1]) & (corner == packed[:-1, 1:]) & (corner == packed[1:, 1:])
    return flat


def _nearly_flat_pixels(picture: Image.Image) -> Mask:
    """Mark the pixels around which the colour varies by little more than the picture's usual noise."""
    smooth = np.asarray(picture.filter(ImageFilter.BoxBlur(1)))
    by_channel = ndimage.maximum_filter(smooth, (3, 3, 1)) - ndimage.minimum_filter(smooth, (3, 3, 1))
    variation = by_channel.max(axis=2)
    usual_noise = np.median(variation[::4, ::4])
    return np.asarray(variation <= max(_SAME_COLOUR, 3 * usual_noise))


def _find_patches(flat: Mask, rgb: Levels, source: object, *, lossy: bool) -> _Patches:
    labels = ndimage.label(flat)[0].astype(np.int32, copy=False)
    sizes = np.bincount(labels.ravel())[1:]
    sums = [np.bincount(labels.ravel(), weights=rgb[..., channel].ravel())[1:] for channel in range(3)]
    colours = np.round(np.stack(sums, axis=1) / sizes[:, None]).astype(np.int64)
    if lossy:
        check_region_count(int((sizes >= _SMALLEST_REGION).sum()), source)
        return _Patches(labels, sizes, colours, _similar_shades(colours, sizes))
    distinct_colours, first_patch, colour_index = np.unique(colours, axis=0, return_index=True, return_inverse=True)
    check_region_count(len(distinct_colours), source)
    return _Patches(labels, sizes, colours, np.asarray(first_patch[colour_index], dtype=np.int32))


def _similar_shades(colours: Integers, sizes: Integers) -> Labels:
    """Return, for each patch, the largest patch of nearly its colour."""
    shades = np.full(len(colours), -1, dtype=np.int32)
    is_speck = sizes < 3
    shades[is_speck] = np.flatnonzero(is_speck)  # specks are too many to compare, so each stands for itself
    for patch in np.argsort(-sizes).tolist():
        if shades[patch] < 0:
            is_similar = np.abs(colours - colours[patch]).max(axis=1) <= _SAME_COLOUR
            shades[(shades < 0) & is_similar] = patch
    return shades


def _sort_by_patches(patches: _Patches, packed: Labels, opaque: Mask, source: object, *, lossy: bool) -> SortedPixels:
    """Choose the patches that are regions, and spread them over the rest of the picture."""
    is_ink, line_width = _find_ink(patches)
    if is_ink.all():
        raise _formless(source)
    progress.report(0.6)

    kept = np.flatnonzero(~is_ink)
    has_lines = line_width > 0
    if not has_lines and not lossy:
        # A line one pixel wide makes no patch, but shows as many pixels that have no patch's colour.
        is_stray = ~np.isin(packed, _pack(patches.colours[kept])) & opaque
        has_lines = bool(is_stray.sum() > min(packed.shape))
    by_colour = _is_one_region_per_colour(patches.sizes[kept], patches.shades[kept], has_lines=has_lines)

    # Letters, dots and the rings around sharp edges make patches far smaller than any region.
    usual_size = _usual_size(patches.sizes[kept])
    if lossy or not by_colour:
        least_size = _least_size_among_specks(usual_size)
        edge_blur = 4.0 if lossy else 2.0
    elif has_lines:
        least_size = max(4, usual_size / 400)
        edge_blur = 2.0
    else:
        least_size = 1
        edge_blur = 0
    kept = kept[patches.sizes[kept] >= least_size]
    if not len(kept):
        raise _formless(source)

    region_labels = patches.shades[kept] + 1 if by_colour else kept + 1  # for each kept patch
    if by_colour and not lossy and not has_lines:
        labels = np.where(opaque, _label_by_exact_colour(packed, patches.colours[kept], region_labels), 0)
    else:
        region_of_patch = np.zeros(len(patches.sizes) + 1, dtype=np.int32)
        region_of_patch[kept + 1] = region_labels
        labels = region_of_patch[patches.labels]
    progress.report(0.7)
    return SortedPixels(
        labels=np.where(opaque, _fill_unlabelled(labels), 0).astype(np.int32),
        colours=np.vstack([[0, 0, 0], patches.colours]),
        blur=max(line_width, edge_blur),
    )


def _find_ink(patches: _Patches) -> tuple[Mask, float]:
    """Return which patches are borders or lettering, and the lines' width, which is 0 if there are none.

    A shade is ink if it is thin, and is found all over the picture.
    """
    shades = patches.shades
    perimeters = _patch_perimeters(patches)
    region_radius = _usual_size(patches.sizes) ** 0.5 / 2

    # These are by shade.
    areas = np.bincount(shades, weights=patches.sizes).clip(1)
    patch_counts = np.bincount(shades)
    # A strip's width is twice its area over its perimeter, and a patch is a pixel narrower than what was drawn.
    widths = 2 * areas / np.bincount(shades, weights=perimeters).clip(1) + 1
    # The perimeter squared over the area is 16 for a square, and grows as a shape gets longer and thinner.
    is_web = (np.bincount(shades, weights=perimeters**2) / areas > 250) & (widths < 0.5 * region_radius)
    widest_stroke = max(3, min(0.12 * region_radius, max(patches.labels.shape) / 150))
    is_strewn = (patch_counts >= 12) & (widths <= widest_stroke)

    boxes = np.array(
        [(rows.start, columns.start, rows.stop, columns.stop) for rows, columns in ndimage.find_objects(patches.labels)]
    )
    whole_span = _span(boxes)
    thin_shades = np.flatnonzero(is_web | is_strewn).tolist()
    ink_shades = [shade for shade in thin_shades if (_span(boxes[shades == shade]) > 0.3 * whole_span).all()]
    is_ink = np.isin(shades, ink_shades)
    if not ink_shades:
        return is_ink, 0
    main_ink = max(ink_shades, key=lambda shade: areas[shade])
    return is_ink, float(widths[main_ink])


def _patch_perimeters(patches: _Patches) -> NDArray[np.float64]:
    """Return each patch's perimeter, by counting the sides of pixels at which the label changes."""
    padded = np.pad(patches.labels, 1)
    by_label = np.zeros(len(patches.sizes) + 1)
    for after, before in ((padded[1:], padded[:-1]), (padded[:, 1:], padded[:, :-1])):
        changes = after != before
        by_label += np.bincount(np.concatenate([after[changes], before[changes]]), minlength=len(by_label))
    return by_label[1:]


def _span(boxes: Integers) -> Integers:
    """Return the height and width of the box around these boxes, each of which is a top, left, bottom and right."""
    return np.asarray(boxes[:, 2:].max(axis=0) - boxes[:, :2].min(axis=0))


def _is_one_region_per_colour(sizes: Integers, shades: Labels, *, has_lines: bool) -> bool:
    """Return whether the patches of one colour are one region, and not many that happen to be coloured alike."""
    large_patches = shades[sizes >= _usual_size(sizes) / 4]
    colour_count = len(set(large_patches.tolist()))
    if has_lines:
        # Lines make colours needless, so these mark the regions only if they hardly ever repeat.
        return colour_count > 0.85 * len(large_patches)
    is_coloured_like_an_atlas = colour_count <= 12 and len(large_patches) >= 2.5 * colour_count
    return not is_coloured_like_an_atlas


def _label_by_exact_colour(packed: Labels, colours: Integers, labels: Labels | Integers) -> Labels:
    """Give every pixel that has one of these colours that colour's label, even if it is in no patch."""
    known_colours, first_index = np.unique(_pack(colours), return_index=True)
    known_labels = labels[first_index].astype(np.int32)
    nearest = np.searchsorted(known_colours, packed).clip(0, len(known_colours) - 1)
    return np.where(known_colours[nearest] == packed, known_labels[nearest], 0)


def _fill_unlabelled(labels: Labels) -> Labels:
    """Give each pixel that has no label that of the nearest pixel that has one."""
    if labels.all():
        return labels
    rows, columns = ndimage.distance_transform_edt(labels == 0, return_distances=False, return_indices=True)
    return np.asarray(labels[rows, columns])


def _pack(colours: Levels | Integers) -> Labels:
    """Make one number of each red, green and blue, so that colours can be compared quickly."""
    wide = colours.astype(np.int32)
    return np.asarray(wide[..., 0] << 16 | wide[..., 1] << 8 | wide[..., 2])


def _perimeter(mask: Mask) -> int:
    """Return how many sides of pixels lie between the marked and the unmarked ones."""
    return int((mask[1:] != mask[:-1]).sum() + (mask[:, 1:] != mask[:, :-1]).sum())


def _usual_size(sizes: Integers) -> int:
    """Return the size of a smallish region, however many specks there are.

    It is the size at which the patches, added up from the smallest, come to 15% of the area.
    """
    ascending = np.sort(sizes)
    return int(ascending[np.searchsorted(np.cumsum(ascending), 0.15 * sizes.sum())])


def _least_size_among_specks(usual_size: int) -> float:
    return max(_SMALLEST_REGION, usual_size / 60)

"""Sorts a picture's pixels into regions: by flat colour, or between drawn lines."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from scipy import ndimage

from voevoda.base import progress
from voevoda.base.language import _
from voevoda.maps.formats.regions import check_regions, no_map

Labels = NDArray[np.int32]
Counts = NDArray[np.int64]
Mask = NDArray[np.bool_]

_SAME_COLOUR = 5  # levels, in a blurred picture


class Painting(NamedTuple):
    labels: Labels  # 0 is nothing
    colours: NDArray[np.int64]  # by label
    blur: float  # the width of its lines, or of its blurred edges


def _packed(colours: NDArray[np.uint8]) -> Labels:
    wide = colours.astype(np.int32)
    return np.asarray(wide[..., 0] << 16 | wide[..., 1] << 8 | wide[..., 2])


def _is_noisy(rgb: NDArray[np.uint8]) -> bool:
    """A JPEG or a scan, even if it was saved again as a PNG."""
    steps = np.abs(np.diff(rgb[::3].astype(np.int16), axis=1)).max(axis=2)
    return bool(((steps > 0) & (steps < 5)).sum() > max(0.012 * steps.size, 0.6 * (steps >= 5).sum()))


def _outline(mask: Mask) -> int:
    return int((mask[1:] != mask[:-1]).sum() + (mask[:, 1:] != mask[:, :-1]).sum())


def _flat(packed: Labels) -> Mask:
    """The corners of squares of four like pixels. Two that are side by side have one colour."""
    flat = np.zeros(packed.shape, dtype=bool)
    corner = packed[:-1, :-1]
    flat[:-1, :-1] = (corner == packed[1:, :-1]) & (corner == packed[:-1, 1:]) & (corner == packed[1:, 1:])
    return flat


def _calm(picture: Image.Image) -> Mask:
    smooth = np.asarray(picture.filter(ImageFilter.BoxBlur(1)))
    spread = ndimage.maximum_filter(smooth, (3, 3, 1)) - ndimage.minimum_filter(smooth, (3, 3, 1))
    widest = spread.max(axis=2)
    return np.asarray(widest <= max(5, 3 * np.median(widest[::4, ::4])))


def _kinds(colours: NDArray[np.int64], sizes: NDArray[np.int64], within: int) -> Labels:
    """For each patch, the largest patch of its colour."""
    if not within:
        _values, first, kind = np.unique(colours, axis=0, return_index=True, return_inverse=True)
        return np.asarray(first[kind], dtype=np.int32)
    kinds = np.full(len(colours), -1, dtype=np.int32)
    kinds[sizes < 3] = np.flatnonzero(sizes < 3)  # specks are too many to compare
    for patch in np.argsort(-sizes).tolist():
        if kinds[patch] < 0:
            kinds[(kinds < 0) & (np.abs(colours - colours[patch]).max(axis=1) <= within)] = patch
    return kinds


def _usual(sizes: NDArray[np.int64]) -> int:
    """The size of a smallish region, however many specks there are."""
    return int(np.sort(sizes)[np.searchsorted(np.cumsum(np.sort(sizes)), 0.15 * sizes.sum())])


def _grown(labels: Labels) -> Labels:
    if labels.all():
        return labels
    rows, columns = ndimage.distance_transform_edt(labels == 0, return_distances=False, return_indices=True)
    return np.asarray(labels[rows, columns])


def _on_paper(rgb: NDArray[np.uint8], grey: NDArray[np.uint8], source: object) -> Painting | None:
    """Lines on one paper, however unevenly it is lit. None if the picture is anything else."""
    sample = rgb[::5, ::5].reshape(-1, 3).astype(float)
    tints = (sample + 20) / (sample + 20).sum(axis=1, keepdims=True)
    if np.ptp(np.quantile(tints, (0.06, 0.94), axis=0), axis=0).max() > 0.025:
        return None
    wide = max(15, max(grey.shape) // 45) | 1
    paper = ndimage.minimum_filter(ndimage.maximum_filter(ndimage.uniform_filter(grey, 3), wide), wide)
    lines = grey < 0.75 * paper - 5
    length = _outline(lines)
    if length < min(grey.shape) or lines.mean() > 0.35:
        return None
    width = float(2.5 * lines.sum() / length)
    # Thickened, a line closes its own small breaks.
    patches, count = ndimage.label(~ndimage.maximum_filter(lines, round(1.5 * width) | 1))
    sizes = np.bincount(patches.ravel(), minlength=2)[1:]
    kept = np.concatenate([[False], sizes >= max(12, _usual(sizes) / 60)])
    if kept.sum() < 2:
        return None
    check_regions(int(kept.sum()), source)
    return Painting(_grown(np.where(kept[patches], patches, 0)), np.full((count + 1, 3), 255), 1.5 * width)


def _strokes(patches: Labels, sizes: Counts, kinds: Labels) -> tuple[Mask, float]:
    """The patches whose colour is that of borders or lettering, being thin and everywhere; and the lines' width."""
    padded = np.pad(patches, 1)
    rims = np.zeros(len(sizes) + 1)
    for one, other in ((padded[1:], padded[:-1]), (padded[:, 1:], padded[:, :-1])):
        differs = one != other
        rims += np.bincount(np.concatenate([one[differs], other[differs]]), minlength=len(rims))
    rims, region = rims[1:], _usual(sizes) ** 0.5 / 2
    area, pieces = np.bincount(kinds, sizes).clip(1), np.bincount(kinds)
    width = 2 * area / np.bincount(kinds, rims).clip(1) + 1
    is_web = (np.bincount(kinds, rims**2) / area > 250) & (width < 0.5 * region)
    is_strewn = (pieces >= 12) & (width <= max(3, min(0.12 * region, max(patches.shape) / 150)))
    thin, boxes = np.flatnonzero(is_web | is_strewn), ndimage.find_objects(patches)
    corners = np.array([(rows.start, columns.start, rows.stop, columns.stop) for rows, columns in boxes])

    def span(among: Mask) -> Counts:
        return np.asarray(corners[among, 2:].max(axis=0) - corners[among, :2].min(axis=0))

    whole = span(sizes > 0)
    found = [kind for kind in thin.tolist() if (span(kinds == kind) > 0.3 * whole).all()]
    return np.isin(kinds, found), float(width[max(found, key=lambda kind: area[kind])]) if found else 0


def _goes_by_colour(sizes: Counts, kinds: Labels, *, lined: bool) -> bool:
    """Whether the patches of one colour are one region, and not many that happen to be coloured alike."""
    large = kinds[sizes >= _usual(sizes) / 4]
    colours = len(set(large.tolist()))
    if lined:
        return colours > 0.85 * len(large)
    return not (colours <= 12 and len(large) >= 2.5 * colours)


def sort_pixels(picture: Image.Image, source: object, *, lossy: bool = False) -> Painting:
    solid = np.asarray(picture.getchannel("A")) >= 128
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    rgb = np.asarray(flat)
    noisy, packed = lossy or _is_noisy(rgb), _packed(rgb)
    if noisy and (drawing := _on_paper(rgb, np.asarray(flat.convert("L")), source)):
        return drawing
    if solid.mean() < 0.3 and 8 * _outline(solid) > solid.sum():
        solid = np.ones_like(solid)  # lines on a clear sheet
    progress.report(0.2)
    inner = (_calm(flat) if noisy else _flat(packed)) & solid
    formless = no_map(source, _("a picture with no flat colours and no clear lines, which can still be traced over"))
    if inner.sum() < 0.4 * solid.sum() or not inner.any():
        if lossy:
            raise formless
        blurred = picture.filter(ImageFilter.GaussianBlur(2.5))  # it may be dithered
        with progress.stage(0.2, 1):
            return sort_pixels(blurred, source, lossy=True)
    patches = ndimage.label(inner)[0].astype(np.int32, copy=False)
    sizes = np.bincount(patches.ravel())[1:]
    sums = [np.bincount(patches.ravel(), rgb[..., channel].ravel())[1:] for channel in range(3)]
    colours = np.round(np.stack(sums, axis=1) / sizes[:, None]).astype(np.int64)
    check_regions(int((sizes >= 12).sum()) if noisy else len(np.unique(colours, axis=0)), source)
    kinds = _kinds(colours, sizes, _SAME_COLOUR * noisy)
    progress.report(0.4)
    strokes, line_width = _strokes(patches, sizes, kinds)
    if strokes.all():
        raise formless
    progress.report(0.6)

    # Letters, dots and the rings around sharp edges make patches far smaller than any region.
    usual, kept = _usual(sizes[~strokes]), np.flatnonzero(~strokes)
    foreign = ~np.isin(packed, _packed(colours[kept].astype(np.uint8))) & solid
    lined = bool(line_width) or (not noisy and foreign.sum() > min(packed.shape))
    by_colour = _goes_by_colour(sizes[kept], kinds[kept], lined=lined)
    least = max(12, usual / 60) if noisy or not by_colour else max(4, usual / 400) if lined else 1
    kept = kept[sizes[kept] >= least]
    if not len(kept):
        raise formless
    table = np.zeros(len(sizes) + 1, dtype=np.int32)
    table[kept + 1] = kinds[kept] + 1 if by_colour else kept + 1
    labels = table[patches]
    if by_colour and not noisy and not lined:
        # Every pixel of a region's colour is the region's, to the last one.
        keys, first = np.unique(_packed(colours[kept].astype(np.uint8)), return_index=True)
        places = np.searchsorted(keys, packed).clip(0, len(keys) - 1)
        labels = np.where((keys[places] == packed) & solid, table[kept + 1][first][places], 0)
    progress.report(0.7)
    blur = max(line_width, 4.0 if noisy else 2.0 if lined or not by_colour else 0)
    return Painting(np.where(solid, _grown(labels), 0).astype(np.int32), np.vstack([[0, 0, 0], colours]), blur)

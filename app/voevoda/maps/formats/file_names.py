"""The names by which the window knows a map's file. The import itself goes by the content."""

from pathlib import Path

_SHAPES = (".geojson", ".json", ".topojson", ".svg", ".svgz", ".kml", ".kmz", ".shp")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".heic", ".bmp", ".webp", ".gif", ".tif", ".tiff", ".pdf")
_TRIPLEA = "*polygons*.txt"  # any other text is more likely orders
ARCHIVE_SUFFIX = ".zip"

# Maps that cannot be read, by the name of their format. The import says how to convert each.
FOREIGN_SUFFIXES = {
    "GeoPackage": (".gpkg",),
    "GPX": (".gpx",),
    "GML": (".gml",),
    "OpenStreetMap": (".osm", ".pbf"),
    "MapInfo": (".mif",),
    "FlatGeobuf": (".fgb",),
    "MBTiles": (".mbtiles",),
    "QGIS": (".qgs", ".qgz"),
    "AutoCAD": (".dxf", ".dwg"),
    "Adobe Illustrator": (".ai",),
    "PostScript": (".eps", ".ps"),
    "CorelDRAW": (".cdr",),
    "Affinity": (".afdesign", ".afphoto"),
    "Photoshop": (".psd", ".psb"),
    "GIMP": (".xcf",),
    "Krita": (".kra", ".ora"),
    "Wonderdraft": (".wonderdraft_map",),
    "Dungeondraft": (".dungeondraft_map",),
    "Inkarnate": (".ink", ".inkarnate"),
    "Worldographer": (".wxx", ".hxm"),
    "Campaign Cartographer": (".fcw",),
    "Tiled": (".tmx", ".tmj"),
    "OCAD": (".ocd",),
    "OpenOrienteering Mapper": (".omap", ".xmap"),
    "Azgaar": (".map",),
    "Shapefile": (".shx", ".dbf", ".prj", ".cpg"),  # its lesser parts
}

# For a file dialog's filter.
MAP_PATTERNS = " ".join([*(f"*{suffix}" for suffix in (*_SHAPES, *PICTURE_SUFFIXES, ARCHIVE_SUFFIX)), _TRIPLEA])


def is_named_as_map(path: Path) -> bool:
    """Return whether a file's name is that of a map, whether or not its format can be read."""
    suffix = path.suffix.lower()
    is_foreign = any(suffix in suffixes for suffixes in FOREIGN_SUFFIXES.values())
    return (
        suffix in (*_SHAPES, *PICTURE_SUFFIXES, ARCHIVE_SUFFIX) or is_foreign or Path(path.name.lower()).match(_TRIPLEA)
    )

"""Writes small files in other programs' formats, and imports them."""

import io
import json
import zipfile

import shapefile

from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.importer import MapImporter


def run_import(folder, content, name="source", **choices):
    """Import a file with this content, which is JSON, text or bytes, and return the whole result."""
    if isinstance(content, dict):
        content = json.dumps(content, ensure_ascii=False)
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return MapImporter(folder / name).run(ImportChoices(**choices))


def names(world):
    return sorted(str(sector.name) for sector in world.sectors.values())


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def shapefile_parts(shapes, stem="map", encoding="utf-8", shape_type=shapefile.POLYGON):
    """Return the three files of a Shapefile, by their names. Each shape is a list of rings."""
    streams = {suffix: io.BytesIO() for suffix in ("shp", "shx", "dbf")}
    with shapefile.Writer(**streams, encoding=encoding) as writer:
        writer.field("NAME", "C", 40)
        for name, rings in shapes.items():
            {shapefile.POLYGON: writer.poly, shapefile.POLYGONZ: writer.polyz, shapefile.POLYLINE: writer.line}[
                shape_type
            ](rings)
            writer.record(name)
    return {f"{stem}.{suffix}": stream.getvalue() for suffix, stream in streams.items()}


def kml_ring(points):
    return f"<LinearRing><coordinates>{' '.join(f'{x},{y},0' for x, y in points)}</coordinates></LinearRing>"


def kml_polygon(outer, *holes):
    inner = "".join(f"<innerBoundaryIs>{kml_ring(hole)}</innerBoundaryIs>" for hole in holes)
    return f"<Polygon><outerBoundaryIs>{kml_ring(outer)}</outerBoundaryIs>{inner}</Polygon>"


def placemark(name, body):
    return f"<Placemark><name>{name}</name>{body}</Placemark>"


def kml(*parts):
    return f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{"".join(parts)}</Document></kml>'


SEA_ROUTES = """<svg viewBox="0 0 400 120">
<g id="routes" fill="none" stroke="#000" stroke-dasharray="4"><path d="M205 60L275 60"/></g>
<g id="lands" fill="#cb9" stroke="#000"><path id="west_march" d="M10 10H110V110H10Z"/>
<path id="salt_coast" d="M110 10H210V110H110Z"/><path id="far_isle" d="M270 10H370V110H270Z"/></g></svg>"""

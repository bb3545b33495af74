"""SVG drawings as a format to import."""

from typing import TYPE_CHECKING

from voevoda.base import progress
from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.regions import FileContents
from voevoda.maps.formats.source_file import SourceFile
from voevoda.maps.formats.unknown_file import refusal_of
from voevoda.maps.formats.xml_tree import read_xml

if TYPE_CHECKING:
    from voevoda.maps.formats.svg_drawing import Drawing


class SvgFormat(MapFormat):
    """An SVG drawing. It claims all XML but web pages, so as to say what else it has found."""

    has_layers = True

    def __init__(self) -> None:
        self._drawing: Drawing | None = None  # it is kept, so that choosing another layer is quick

    def can_read(self, file: SourceFile) -> bool:
        return file.text_starts_with("<") and not file.is_web_page

    def read(self, file: SourceFile, choices: ImportChoices) -> FileContents:
        # svgelements is slow to load.
        from voevoda.maps.formats.svg_drawing import Drawing
        from voevoda.maps.formats.svg_regions import find_drawn_regions

        if self._drawing is None:
            root = read_xml(file.data, file.path)
            if root.tag != "svg":
                raise refusal_of(file, _("XML that begins with <{tag}>", tag=excerpt(root.tag, 30)))
            with progress.stage(0, 0.7):
                self._drawing = Drawing(root, file.path)
        with progress.stage(0.7, 1):
            return find_drawn_regions(self._drawing, file.path, choices.layer)

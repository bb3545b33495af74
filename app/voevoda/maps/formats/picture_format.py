"""Pictures as a format to import."""

from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.map_format import MapFormat
from voevoda.maps.formats.regions import FileContents
from voevoda.maps.formats.source_file import SourceFile

_PNG_SIGNATURE = b"\x89PNG"
_JPEG_SIGNATURE = b"\xff\xd8\xff"
_BMP_SIGNATURE = b"BM"
_BMP_HEADER_LENGTH = 14


class PictureFormat(MapFormat):
    """A painted, scanned or photographed map, as PNG, JPEG or BMP."""

    def can_read(self, file: SourceFile) -> bool:
        # A text may begin with "BM" too, but has no zeros.
        is_bmp = file.data.startswith(_BMP_SIGNATURE) and b"\0" in file.data[:_BMP_HEADER_LENGTH]
        return is_bmp or file.data.startswith((_PNG_SIGNATURE, _JPEG_SIGNATURE))

    def read(self, file: SourceFile, choices: ImportChoices) -> FileContents:
        # Pillow and scipy's image filters are slow to load.
        from voevoda.maps.formats.picture_regions import find_painted_regions
        from voevoda.maps.formats.pictures import open_picture

        picture = open_picture(file.data, file.path)
        return find_painted_regions(picture, file.path, lossy=file.data.startswith(_JPEG_SIGNATURE))

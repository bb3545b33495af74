"""What every format that can be imported must do."""

from abc import ABC, abstractmethod
from typing import ClassVar

from voevoda.maps.formats.choices import ImportChoices
from voevoda.maps.formats.regions import FileContents
from voevoda.maps.formats.source_file import SourceFile
from voevoda.maps.model.editable_map import EditableMap


class MapFormat(ABC):
    """A kind of file from which a map can be made.

    Every format's module is loaded for every import, so a library that only one of them needs is imported inside
    its `read`. An instance serves one file, and may keep slow work between readings with different choices.
    """

    has_layers: ClassVar[bool] = False  # choosing a layer is refused unless this is set

    @abstractmethod
    def can_read(self, file: SourceFile) -> bool:
        """Return whether a file is of this kind, judging by its content and not by its name. This never refuses."""

    @abstractmethod
    def read(self, file: SourceFile, choices: ImportChoices) -> FileContents | EditableMap:
        """Return the file's regions, or a whole map if the file holds one. A damaged file is refused.

        Only the choices `layer`, `lonlat` and `steering` may matter here, since the result is kept until they change.
        """

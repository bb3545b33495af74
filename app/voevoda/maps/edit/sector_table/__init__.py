"""The sectors as a table of text, which can be typed into, or pasted from a spreadsheet."""

from voevoda.maps.edit.sector_table.clipboard import as_text as as_text
from voevoda.maps.edit.sector_table.clipboard import pasted as pasted
from voevoda.maps.edit.sector_table.columns import COLUMNS as COLUMNS
from voevoda.maps.edit.sector_table.columns import Cell as Cell
from voevoda.maps.edit.sector_table.columns import Column as Column
from voevoda.maps.edit.sector_table.columns import heading as heading
from voevoda.maps.edit.sector_table.columns import spelt as spelt
from voevoda.maps.edit.sector_table.columns import text_of as text_of
from voevoda.maps.edit.sector_table.columns import translation_of as translation_of
from voevoda.maps.edit.sector_table.filling import plain as plain
from voevoda.maps.edit.sector_table.filling import with_cells as with_cells

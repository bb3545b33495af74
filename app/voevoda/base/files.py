"""Passes on names that are defined elsewhere."""

from voevoda.base.reading import ENCODINGS as ENCODINGS
from voevoda.base.reading import LARGEST_FILE as LARGEST_FILE
from voevoda.base.reading import decode as decode
from voevoda.base.reading import encoding_of as encoding_of
from voevoda.base.reading import read_bytes as read_bytes
from voevoda.base.reading import read_text as read_text
from voevoda.base.spreadsheets import FORMULA_STARTS as FORMULA_STARTS
from voevoda.base.spreadsheets import as_meant as as_meant
from voevoda.base.spreadsheets import harmless as harmless
from voevoda.base.writing import keep_aside as keep_aside
from voevoda.base.writing import write_keeping as write_keeping
from voevoda.base.writing import write_together as write_together
from voevoda.base.writing import write_whole as write_whole

"""A user's file is read rightly however it was saved, even if it is only a few letters long."""

import codecs
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from voevoda.base.errors import RefusalError
from voevoda.base.reading import decode_text, detect_encoding

ROOT = Path(__file__).parents[2]

# Statistical detectors misread several of these. The last three begin like a picture, a program and a song.
SHORT_TEXTS = ["", "L1", "END", "Л1 А6", "Ё1 Б2\n", "ИГРА north", "отряд;фаза 1\nЛ1;А6\n", "BM1 Л1", "MZ А6", "ID3 A6"]
MARK = "\ufeff"


def sample_texts():
    """Return whole files of the project, and single lines from the examples of its Russian manual."""
    paths = [*ROOT.glob("resources/**/*.toml"), *ROOT.glob("resources/**/*.txt")]
    files = [path.read_text("utf-8") for path in sorted(paths)]
    lines = set()
    for page in ROOT.glob("docs/ru/*.md"):
        for example in re.findall(r"```.*?\n(.*?)```", page.read_text("utf-8"), re.S):
            lines.update(example.splitlines(keepends=True))
    return [*SHORT_TEXTS, *files, *sorted(lines)]


TEXTS = sample_texts()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_text_with_a_mark_is_read(encoding):
    for text in TEXTS:
        assert decode_text((MARK + text).encode(encoding), "file") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1251"])
def test_text_without_a_mark_is_read(encoding):
    for text in TEXTS:
        data = text.encode(encoding, "replace")
        assert decode_text(data, "file") == data.decode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", "\r\r\n", "\n\x1a", "\n\0\0"])
def test_line_ends_are_made_plain_and_padding_is_dropped(encoding, ending):
    assert decode_text(f"Л1 А6{ending}".encode(encoding), "file") == "Л1 А6\n"


@pytest.mark.parametrize("mark", [codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE])
def test_a_mark_with_only_padding_is_an_empty_text(mark):
    assert decode_text(mark + bytes(6), "file") == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "utf-16-le", "utf-16-be", "cp1251"])
def test_the_encoding_is_named_as_python_names_it(encoding):
    assert detect_encoding("Л1 А6".encode(encoding)) == encoding


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (codecs.BOM_UTF8 + "L1\nЛ2".encode("cp1251"), "file, line 2: this is not text in utf-8."),
        ("L1\nL2".encode("utf-16")[:-1], "file, line 2: this is not text in utf-16."),
        ("L1 A6".encode("utf-16-le")[:-1], "file, line 1: this is not text in utf-16-le."),
        (b"L1\n\n\x98", "file, line 3: this is not text in cp1251."),
        (b"L1 A6\0L2 A7", "file: this is not a text file."),
    ],
)
def test_a_damaged_file_is_refused_and_not_read_as_something_else(data, problem):
    with pytest.raises(RefusalError) as refusal:
        decode_text(data, "file")
    assert refusal.value.problems == (problem,)


def test_utf_8_is_read_without_loading_the_library():
    script = "import sys; from voevoda.base.reading import decode_text; "
    script += "decode_text(b'\\xd0\\x9b1', ''); print('bs4' in sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(ROOT / "app")}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).strip() == "False"

"""Find the differences between two folders of results, by what each kind of file means."""

import base64
import difflib
import email
import email.policy
import io
import json
import re
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops

MOST_LINES = 24
WIDEST_LINE = 220
COLUMNS_THAT_VARY = ("time", "checksum", "secret")


def kept_files(folder):
    """Return the names of the results in a folder. Backups are left out, since their names hold the time."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return {name for name in names if not re.search(r"\d{4}-\d\d-\d\d_\d\d-\d\d", name)}


def compare_folders(old, new, pictures):
    """Yield a description of each difference. Pictures that differ are saved in the folder `pictures`."""
    old_names = kept_files(old)
    new_names = kept_files(new)
    for name in sorted(old_names | new_names):
        if name not in new_names:
            yield f"{name}: only the old build has it"
        elif name not in old_names:
            yield f"{name}: only the new build has it"
        elif name.endswith(".voevoda"):
            yield from compare_texts(name, stored_rows(old / name), stored_rows(new / name))
        else:
            yield from compare_files(name, (old / name).read_bytes(), (new / name).read_bytes(), pictures)


def compare_files(name, old, new, pictures):
    if old == new:
        return
    suffix = Path(name).suffix
    if suffix == ".png":
        yield from compare_pictures(name, Image.open(io.BytesIO(old)), Image.open(io.BytesIO(new)), pictures)
    elif suffix == ".pdf":
        yield from compare_pdfs(name, old, new, pictures)
    elif suffix in (".zip", ".xlsx", ".eml"):
        unpack = parts_of_mail if suffix == ".eml" else members_of_archive
        old_members = unpack(old)
        new_members = unpack(new)
        yield from compare_texts(name, "\n".join(old_members), "\n".join(new_members))
        for member in sorted(old_members.keys() & new_members.keys()):
            yield from compare_files(f"{name}/{member}", old_members[member], new_members[member], pictures)
    else:
        yield from compare_texts(name, old.decode(errors="backslashreplace"), new.decode(errors="backslashreplace"))


def compare_texts(name, old, new):
    if old == new:
        return
    old_lines = old.split("\n")
    new_lines = new.split("\n")
    # Only the stretch after the first difference is shown, because difflib is slow on long texts.
    pairs = enumerate(zip(old_lines, new_lines, strict=False))
    first = next((number for number, (was, now) in pairs if was != now), min(len(old_lines), len(new_lines)))
    stretch = slice(max(0, first - 2), first + 300)
    lines = list(difflib.unified_diff(wrapped(old_lines[stretch]), wrapped(new_lines[stretch]), lineterm="", n=2))
    yield "\n".join([f"{name}, from line {first + 1}", *lines[3 : 3 + MOST_LINES]])


def wrapped(lines):
    return [line[start : start + WIDEST_LINE] for line in lines for start in range(0, len(line) or 1, WIDEST_LINE)]


def compare_pictures(name, old, new, pictures):
    if old.size != new.size:
        cause = f"the size was {old.size} and is {new.size}"
    elif box := ImageChops.difference(old.convert("RGBA"), new.convert("RGBA")).getbbox(alpha_only=False):
        cause = f"pixels differ within {box}"
    else:
        return
    pictures.mkdir(parents=True, exist_ok=True)
    stem = re.sub(r"[^\w.-]+", "_", name)
    old.save(pictures / f"{stem}.old.png")
    new.save(pictures / f"{stem}.new.png")
    yield f"{name}: {cause}; see {pictures / stem}.old.png and .new.png"


def compare_pdfs(name, old, new, pictures):
    """Compare the text and the pixels of each page. Files with the same bytes never come here."""
    with closing(pypdfium2.PdfDocument(old)) as old_pages, closing(pypdfium2.PdfDocument(new)) as new_pages:
        if len(old_pages) != len(new_pages):
            yield f"{name}: it had {len(old_pages)} pages and has {len(new_pages)}"
        for number, pages in enumerate(zip(old_pages, new_pages, strict=False), start=1):
            label = f"{name}, page {number}"
            yield from compare_texts(label, *(page.get_textpage().get_text_range() for page in pages))
            yield from compare_pictures(label, *(page.render(scale=1.5).to_pil() for page in pages), pictures)


def members_of_archive(data):
    """Return the files in a ZIP or a workbook, without the one that holds a workbook's time of making."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name != "docProps/core.xml"}


def parts_of_mail(data):
    """Return a letter's headers, text and attachments, without the random line that parts them."""
    message = email.message_from_bytes(data, policy=email.policy.default)
    headers = [f"{key}: {value}" for key, value in message.items() if key != "Content-Type"]
    parts = {"headers": "\n".join(headers).encode()}
    for part in message.walk():
        if not part.is_multipart():
            parts[part.get_filename("text")] = part.get_payload(decode=True)
    return parts


def stored_rows(path):
    """Return all that a campaign file stores as text, but for times, checksums and its random secret."""
    lines = []
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as database:
            database.row_factory = sqlite3.Row
            for kind, name, sql in database.execute("SELECT type, name, sql FROM sqlite_master ORDER BY name"):
                lines.append(" ".join(str(sql).split()))
                if kind == "table" and not name.startswith("_"):
                    for row in map(dict, database.execute(f"SELECT * FROM {name}")):
                        columns = (column for column in row if column not in COLUMNS_THAT_VARY)
                        lines += [f"{name} {row['id']} {column}: {unpacked(row[column])}" for column in columns]
    except sqlite3.DatabaseError as error:
        lines.append(str(error))
    return "\n".join(lines)


def unpacked(value):
    """Return a column's text, uncompressed if Realm has compressed it."""
    if str(value).startswith('[{"zlib":'):
        return zlib.decompress(base64.b64decode(json.loads(value)[0]["zlib"])).decode()
    return value

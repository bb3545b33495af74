"""Reads XML within limits. Nothing that the file refers to is ever opened."""

import codecs
import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from voevoda.base.errors import RefusalError
from voevoda.base.files import decode, encoding_of
from voevoda.base.language import _

DEEPEST = 100
MOST_ELEMENTS = 200_000
MOST_ENTITIES = 100
LONGEST_ENTITY = 1000


def check_size(depth: int, elements: int, source: object) -> None:
    if depth > DEEPEST:
        raise RefusalError(_("{file}: it is nested more than {limit} deep.", file=source, limit=DEEPEST))
    if elements > MOST_ELEMENTS:
        raise RefusalError(_("{file}: it has more than {limit} elements.", file=source, limit=MOST_ELEMENTS))


def _text_of(data: bytes, source: object) -> str:
    """A declared encoding is believed only if the text is not Unicode: editors leave the old one standing."""
    declared = re.match(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""", data)
    encoding = None
    if declared and encoding_of(data) == "cp1251":
        try:
            encoding = codecs.lookup(declared[1].decode()).name
            data.decode(encoding)
        except (LookupError, ValueError):
            encoding = None
    return decode(data, source, encoding).lstrip()


def read_xml(data: bytes, source: object) -> Element:
    """Tags lose their prefixes, and attributes keep theirs."""
    builder, parser = TreeBuilder(), expat.ParserCreate("utf-8")
    depth = elements = entities = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, elements
        check_size(depth := depth + 1, elements := elements + 1, source)
        builder.start(tag.rpartition(":")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    def entity(_name: str, _is_parameter: bool, value: str | None, *_rest: object) -> None:
        nonlocal entities
        entities += 1
        if entities > MOST_ENTITIES or len(value or "") > LONGEST_ENTITY or re.search(r"[&%]\w+;", value or ""):
            cause = _(
                "{file}: it may declare up to {limit} XML entities, each of up to {length} characters "
                "and with no other inside it.",
                file=source,
                limit=MOST_ENTITIES,
                length=LONGEST_ENTITY,
            )
            raise RefusalError(cause)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, entity
    try:
        parser.Parse(_text_of(data, source).encode(), True)
    except expat.ExpatError as error:
        raise RefusalError(_("{file}, line {line}: this is not valid XML.", file=source, line=error.lineno)) from None
    return builder.close()

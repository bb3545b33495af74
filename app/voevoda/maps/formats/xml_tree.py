"""Reads XML within limits, so that a small file cannot swell without end. Nothing that it refers to is opened."""

import codecs
import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.base.reading import decode_text, detect_encoding
from voevoda.maps.formats.source_file import too_large
from voevoda.maps.model.geometry import LARGEST_MAP_FILE

DEEPEST = 100
MOST_ELEMENTS = 200_000
MOST_ENTITIES = 100
LONGEST_ENTITY = 1000


def check_depth(depth: int, source: object) -> None:
    """Refuse a file whose elements are nested too deeply."""
    if depth > DEEPEST:
        raise RefusalError(_("{file}: it is nested more than {limit} deep.", file=source, limit=DEEPEST))


def check_element_count(count: int, source: object) -> None:
    """Refuse a file that has too many elements."""
    if count > MOST_ELEMENTS:
        raise RefusalError(_("{file}: it has more than {limit} elements.", file=source, limit=MOST_ELEMENTS))


def read_xml(data: bytes, source: object) -> Element:
    """Return the root element. Tags lose their prefixes, and attributes keep theirs."""
    text = _decode_xml(data, source)
    builder = _LimitedBuilder(text, source)
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler = builder.start_element
    parser.EndElementHandler = builder.end_element
    parser.CharacterDataHandler = builder.tree.data
    parser.EntityDeclHandler = builder.declare_entity
    try:
        parser.Parse(text.encode(), True)
    except expat.ExpatError as error:
        raise RefusalError(_("{file}, line {line}: this is not valid XML.", file=source, line=error.lineno)) from None
    return builder.tree.close()


def _decode_xml(data: bytes, source: object) -> str:
    """Return the text. A declared encoding is believed only if it is not Unicode: editors leave an old one standing."""
    declaration = re.match(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""", data)
    encoding = None
    if declaration and detect_encoding(data) == "cp1251":  # which is the guess for whatever is not Unicode
        try:
            encoding = codecs.lookup(declaration[1].decode()).name
            data.decode(encoding)
        except (LookupError, ValueError):
            encoding = None
    return decode_text(data, source, encoding).lstrip()


class _LimitedBuilder:
    """Builds a tree from the parser's events, and refuses the file as soon as it passes a limit."""

    def __init__(self, text: str, source: object) -> None:
        self.tree = TreeBuilder()
        self._source = source
        self._depth = 0
        self._element_count = 0
        self._entity_count = 0
        self._text = text
        self._expanded_length = len(text)

    def start_element(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._element_count += 1
        check_depth(self._depth, self._source)
        check_element_count(self._element_count, self._source)
        self.tree.start(_without_prefix(tag), attributes)

    def end_element(self, tag: str) -> None:
        self._depth -= 1
        self.tree.end(_without_prefix(tag))

    def declare_entity(self, name: str, _is_parameter: bool, value: str | None, *_rest: object) -> None:
        """Allow a few short entities, since drawing programs use them for the addresses of namespaces."""
        self._entity_count += 1
        text = value or ""
        holds_another = re.search(r"[&%]\w+;", text)
        if self._entity_count > MOST_ENTITIES or len(text) > LONGEST_ENTITY or holds_another:
            problem = _(
                "{file}: it may declare up to {limit} XML entities, each of up to {length} characters "
                "and with no other inside it.",
                file=self._source,
                limit=MOST_ENTITIES,
                length=LONGEST_ENTITY,
            )
            raise RefusalError(problem)
        self._expanded_length += len(text) * self._text.count(f"&{name};")
        if self._expanded_length > LARGEST_MAP_FILE:
            raise too_large(self._source)


def _without_prefix(tag: str) -> str:
    return tag.rpartition(":")[2]

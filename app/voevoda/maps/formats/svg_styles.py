"""Works out the style of each element of an SVG drawing, by the rules of CSS. No sheet in another file is opened."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from voevoda.base import progress

Style = dict[str, str]

_INHERITED = ("fill", "fill-rule", "clip-rule", "color")
_PROPERTIES = (*_INHERITED, "clip-path", "overflow", "transform", "transform-origin", "transform-box")
_MOST_SELECTOR_PARTS = 5  # the time to match a selector grows as a power of its length


class _Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool


class Styles:
    """The style sheets of a drawing, matched to its elements."""

    def __init__(self, root: Element) -> None:
        self._inline: dict[str, list[_Declaration]] = {}  # by their text, which many elements share
        self._from_sheets: dict[Element, list[_Declaration]] = {}
        matcher = cssselect2.Matcher()
        for sheet in root.iter("style"):
            _add_rules(matcher, tinycss2.parse_stylesheet("".join(sheet.itertext()), skip_comments=True))
        if matcher.order:
            for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
                progress.report(0)
                matches = matcher.match(wrapper)  # the weakest first
                self._from_sheets[wrapper.etree_element] = [entry for *_rank, rule in matches for entry in rule]

    def of(self, element: Element, outer: Style) -> Style:
        """Return the properties that bear on an element's shape and colour, given those of what it is drawn in."""
        text = element.get("style", "")
        if text not in self._inline:
            self._inline[text] = _declarations(text)
        declarations = [*self._from_sheets.get(element, ()), *self._inline[text]]
        own = {name: value.strip() for name, value in element.items() if name in _PROPERTIES}
        own |= {entry.name: entry.value for entry in sorted(declarations, key=lambda entry: entry.is_important)}
        inherited = {name: outer[name] for name in _INHERITED if name in outer}
        return inherited | {name: value for name, value in own.items() if value not in ("inherit", "unset", "")}


def fill_of(style: Style) -> str:
    """Return what an element is filled with, which may be "none"."""
    fill = style.get("fill", "black")
    if fill.lower() == "currentcolor":
        return style.get("color", "black")
    return "none" if fill.lower() in ("none", "transparent") else fill


def _add_rules(matcher: cssselect2.Matcher, rules: Iterable[Any]) -> None:
    for rule in rules:
        if rule.type == "qualified-rule":
            if declarations := _declarations(rule.content):
                for selector in _selectors(rule.prelude):
                    matcher.add_selector(selector, declarations)
        elif rule.type == "at-rule" and _is_for_screens(rule):
            _add_rules(matcher, tinycss2.parse_rule_list(rule.content or [], skip_comments=True))


def _is_for_screens(rule: Any) -> bool:
    return rule.lower_at_keyword == "media" and tinycss2.serialize(rule.prelude).strip().lower() in ("all", "screen")


def _selectors(tokens: list[Any]) -> list[Any]:
    """Return a rule's selectors. As in a browser, a rule that cannot be understood is passed over."""
    texts = tinycss2.serialize(tokens).split(",")
    if any(len(re.findall(r"[^\s>+~]+", text)) > _MOST_SELECTOR_PARTS for text in texts):
        return []
    try:
        selectors = cssselect2.compile_selector_list(tokens)
    except (cssselect2.SelectorError, NotImplementedError, SyntaxError, MemoryError):
        return []
    return [selector for selector in selectors if selector.pseudo_element is None]


def _declarations(written: str | list[Any]) -> list[_Declaration]:
    return [
        _Declaration(entry.lower_name, tinycss2.serialize(entry.value).strip(), entry.important)
        for entry in tinycss2.parse_blocks_contents(written, skip_comments=True)
        if entry.type == "declaration" and entry.lower_name in _PROPERTIES
    ]

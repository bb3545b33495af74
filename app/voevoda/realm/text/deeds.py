"""The master's deeds and rulings, in words. None of them repeats a password."""

from voevoda.base.language import _, ngettext
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.rulings import OnBattle, OnMission, Ruling
from voevoda.realm.text.battles import winner_name
from voevoda.realm.text.names import Names, cell, word


def _with_reason(text: str, reason: str) -> str:
    return f"{text} {_('Reason: {reason}', reason=reason)}" if reason else text


def tell_ruling(ruling: Ruling, names: Names) -> str:
    if isinstance(ruling, OnBattle):
        told = f"{_('Battle at {cell}', cell=cell(ruling.at))}. {winner_name(ruling.winner)}"
    elif isinstance(ruling, OnMission):
        outcome = (
            _("success") if ruling.success else _("failure"),
            _("detected") if ruling.detected else _("undetected"),
        )
        told = f"{names.thing(ruling.spy)}, {names.thing(ruling.city)}: {', '.join(outcome)}."
    else:
        told = _("“{text}” is struck out.", text=ruling.text)
    return _with_reason(_("The master rules: {what}", what=told), ruling.reason)


def figure_name(figure: deeds.Figure) -> str:
    return {
        "people": _("people"),
        "morale": _("morale"),
        "health": _("health"),
        "tax": _("tax"),
        "share": _("treasury's share"),
        "xp": _("experience"),
        "hits": _("hit points"),
        "treasury": _("treasury"),
    }[figure]


def detail_names() -> dict[str, str]:
    return {
        "name": _("name"),
        "leader": _("leader"),
        "picture": _("emblem"),
        "email": _("address"),
        "password": _("password"),
        "language": _("language"),
        "steward": _("steward"),
    }


def tell_deed(deed: deeds.Deed, names: Names) -> str:
    match deed:
        case deeds.Admit():
            name = deed.application.name or deed.application.email
            told = _("A state joins: {name}.", name=name) if name else _("A state joins.")
        case deeds.Describe(steward=bool(is_on)) if deed == deeds.Describe(deed.state, steward=is_on):
            switch = _("the steward is turned on") if is_on else _("the steward is turned off")
            told = f"{names.state(deed.state)}: {switch}."
        case deeds.Describe():
            changed = ", ".join(name for key, name in detail_names().items() if getattr(deed, key) is not None)
            told = _("{state}, changed: {what}.", state=names.state(deed.state), what=changed)
        case deeds.Announce():
            told = _("The game's title and address are set.")
        case deeds.SetRules():
            told = _("The rules data is changed.")
        case deeds.Paint():
            what = names.ground(key) if (key := deed.terrain or deed.resource) else _("no resource")
            told = ngettext(
                "{n} cell is painted: {what}.", "{n} cells are painted: {what}.", len(deed.cells), what=what
            )
        case deeds.SetFigure():
            whose = names.state(deed.code) if deed.code.isdigit() else names.thing(deed.code)
            told = f"{whose}: {figure_name(deed.figure)} = {deed.value}."
        case deeds.Give():
            told = f"{names.thing(deed.city)}: {names.goods(deed.goods, signed=True)}."
        case deeds.Teach():
            told = f"{names.state(deed.state)}: + {names.technology(deed.technology)}."
        case deeds.SetStance():
            told = f"{names.state(deed.state)} → {names.state(deed.towards)}: {word('stance', deed.stance)}."
        case deeds.Put():
            told = f"{names.thing(deed.code)} → {cell(deed.at)}."
        case deeds.Remove():
            told = _("Removed: {what}.", what=names.thing(deed.code))
    return _with_reason(told, deed.reason)

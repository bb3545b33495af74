"""The master's deeds and rulings, in words. None of them repeats a password."""

from voevoda.base.language import _, ngettext
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.rulings import OnBattle, OnCommand, OnMission, Ruling
from voevoda.realm.text.battles import describe_winner
from voevoda.realm.text.names import Names, format_cell, order_word


def _with_reason(text: str, reason: str) -> str:
    if not reason:
        return text
    return f"{text} " + _("Reason: {reason}", reason=reason)


def describe_mission_outcome(*, success: bool, detected: bool) -> str:
    """Return whether a spy's mission succeeded, and whether it was noticed."""
    result = _("success") if success else _("failure")
    secrecy = _("detected") if detected else _("undetected")
    return f"{result}, {secrecy}"


def describe_ruling(ruling: Ruling, names: Names) -> str:
    """Return what the master has ruled, and why."""
    match ruling:
        case OnBattle():
            battle = _("Battle at {cell}", cell=format_cell(ruling.at))
            text = f"{battle}. {describe_winner(ruling.winner)}"
        case OnMission():
            outcome = describe_mission_outcome(success=ruling.success, detected=ruling.detected)
            text = f"{names.thing(ruling.spy)}, {names.thing(ruling.city)}: {outcome}."
        case OnCommand():
            text = _("“{text}” is struck out.", text=ruling.text)
    return _with_reason(_("The master rules: {what}", what=text), ruling.reason)


def figure_name(figure: deeds.Figure) -> str:
    """Return the name of a number that the master can set by hand."""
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


def describe_deed(deed: deeds.Deed, names: Names) -> str:
    """Return what the master has done, and why."""
    match deed:
        case deeds.Admit():
            name = deed.application.name or deed.application.email
            text = _("A state joins: {name}.", name=name) if name else _("A state joins.")
        case deeds.Describe():
            text = _describe_changed_details(deed, names)
        case deeds.Announce():
            text = _("The game's title and address are set.")
        case deeds.Proclaim() if deed.text:
            text = _("Announced: “{text}”", text=deed.text)
        case deeds.Proclaim():
            text = _("The announcement is taken away.")
        case deeds.SetRules():
            text = _("The rules data is changed.")
        case deeds.Paint():
            text = _describe_painting(deed, names)
        case deeds.SetFigure():
            whose = names.state(deed.code) if deed.code.isdigit() else names.thing(deed.code)
            text = f"{whose}: {figure_name(deed.figure)} = {deed.value}."
        case deeds.Give():
            text = f"{names.thing(deed.city)}: {names.goods(deed.goods, signed=True)}."
        case deeds.Teach():
            text = f"{names.state(deed.state)}: + {names.technology(deed.technology)}."
        case deeds.SetStance():
            text = f"{names.state(deed.state)} → {names.state(deed.towards)}: {order_word('stance', deed.stance)}."
        case deeds.Put():
            text = f"{names.thing(deed.code)} → {format_cell(deed.at)}."
        case deeds.Remove():
            text = _("Removed: {what}.", what=names.thing(deed.code))
    return _with_reason(text, deed.reason)


def _describe_changed_details(deed: deeds.Describe, names: Names) -> str:
    """Return which of a state's details are changed. Their values are left out, since one may be a password."""
    state = names.state(deed.state)
    only_switches_steward = deed.steward is not None and deed == deeds.Describe(deed.state, steward=deed.steward)
    if only_switches_steward:
        switch = _("the steward is turned on") if deed.steward else _("the steward is turned off")
        return f"{state}: {switch}."
    details = [
        (_("name"), deed.name),
        (_("leader"), deed.leader),
        (_("emblem"), deed.picture),
        (_("address"), deed.email),
        (_("password"), deed.password),
        (_("language"), deed.language),
        (_("steward"), deed.steward),
    ]
    changed = ", ".join(label for label, value in details if value is not None)
    return _("{state}, changed: {what}.", state=state, what=changed)


def _describe_painting(deed: deeds.Paint, names: Names) -> str:
    key = deed.terrain or deed.resource
    ground = names.ground(key) if key else _("no resource")
    return ngettext("{n} cell is painted: {what}.", "{n} cells are painted: {what}.", len(deed.cells), what=ground)

"""The traits of a kind of unit in plain words, for the form of house rules, the rules sheet and reports (K1)."""

from typing import NamedTuple

from msgspec.structs import asdict

from voevoda.base.language import _
from voevoda.war.rules.model.kinds import STANDARD_KINDS, Kind, UnitKind
from voevoda.war.rules.model.rules import Rules
from voevoda.war.text.names import RuleNames, comma_list


class FlagWords(NamedTuple):
    """What is said of a kind that has a trait, and of one that has not."""

    on: str
    off: str


def flag_words() -> dict[str, FlagWords]:
    """Return the words for each trait that is on or off."""
    return {
        "for_sale": FlagWords(_("Can be bought"), _("Only the master gives it")),
        "upgrades": FlagWords(_("An armoury can strengthen it"), _("Cannot be strengthened")),
        "captures": FlagWords(_("Captures counties"), _("Captures no counties")),
        "escorts": FlagWords(_("Can escort siege engines"), _("Cannot escort siege engines")),
        "storms": FlagWords(_("With an escort, makes a fort count as 0"), _("Does not make a fort count as 0")),
        "reveals": FlagWords(_("Finds hidden enemies on entering"), _("Finds no hidden enemies")),
        "ambushes": FlagWords(_("Can ambush, if ambushes are on"), _("Cannot ambush")),
        "machine": FlagWords(_("Attacks only with an escort, survives a won battle"), _("Attacks with no escort")),
        "decoy": FlagWords(_("Is a decoy, and survives no battle"), _("Is no decoy, and can survive a battle")),
    }


def terrain_labels() -> dict[str, str]:
    """Return the word for each way of travelling."""
    return {"land": _("land"), "sea": _("sea"), "air": _("air")}


def verb_labels() -> dict[str, str]:
    """Return the words for each thing that a kind may be allowed to do."""
    return {
        "embark": _("board a fleet"),
        "load": _("take a unit aboard"),
        "unload": _("land a passenger"),
        "pillage": _("pillage enterprises"),
        "hide": _("go into hiding"),
        "play": _("play operations"),
    }


class ChoiceTrait(NamedTuple):
    """A trait that is one of a few things."""

    label: str
    choices: dict[str, str]  # the words for each


def choice_traits(rules: Rules, key: UnitKind) -> dict[str, ChoiceTrait]:
    """Return the traits of a kind that are chosen from lists, which depend on what else the rules have."""
    names = RuleNames(rules)
    other_kinds = {other: names.kind(other) for other in rules.kinds if other != key}
    enterprises = {other: str(name) for other, name in rules.enterprises.items()}
    technologies = {other: names.technology(other) for other in rules.researchable}
    return {
        "travels": ChoiceTrait(_("Terrain"), terrain_labels()),
        "raised_at": ChoiceTrait(_("Raised and kept by"), {"": _("no enterprise"), **enterprises}),
        "needs": ChoiceTrait(_("Needs the technology"), {"": _("none needed"), **technologies}),
        "shown_as": ChoiceTrait(_("Others see it as"), {"": _("what it is"), **other_kinds}),
    }


def trait_values(rules: Rules, key: UnitKind) -> dict[str, str]:
    """Return each trait of a kind in words, by its label. Its name, token and numbers are left out."""
    kind = rules.kinds[key]
    traits = asdict(kind)
    values = {label: choices.get(traits[trait], "—") for trait, (label, choices) in choice_traits(rules, key).items()}
    values[_("Besides a move")] = comma_list(verb_labels()[verb] for verb in kind.may) or "—"
    return values | {words.on: _("yes") if traits[trait] else _("no") for trait, words in flag_words().items()}


def special_traits(rules: Rules, key: UnitKind) -> list[str]:
    """Return sentences on how a kind differs from the one that the printed rules describe.

    Its numbers, terrain and actions are left out, since the table of units gives those for every kind.
    """
    kind = rules.kinds[key]
    standard = STANDARD_KINDS[kind.like]
    sentences = []
    if key != kind.like:
        sentences.append(_("Based on: {kind}", kind=rules.kinds[kind.like].name))
    elif str(kind.name) != str(standard.name):
        sentences.append(_("The rules call it “{name}”", name=standard.name))
    traits = asdict(kind)
    # A reader may compare it with the printed kind, or with what this campaign has made of that kind.
    differing = _differing_traits(kind, standard) | _differing_traits(kind, rules.kinds[kind.like])
    for trait, (label, choices) in choice_traits(rules, key).items():
        if trait in differing and trait != "travels":
            sentences.append(f"{label}: {choices.get(traits[trait], '—')}")
    for trait, words in flag_words().items():
        if trait in differing:
            sentences.append(words.on if traits[trait] else words.off)
    return [f"{sentence}." for sentence in sentences]


def _differing_traits(kind: Kind, other: Kind) -> set[str]:
    others = asdict(other)
    return {trait for trait, value in asdict(kind).items() if value != others[trait]}

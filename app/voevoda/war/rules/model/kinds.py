"""Kinds of unit and of enterprise, and the ones that every campaign has (K1, E6).

A kind of unit is a set of traits. Everywhere else the code asks a kind for a trait, and never for its key.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import fields, replace

from voevoda.base.language import Name
from voevoda.war.rules.model.ability import Verb

UnitKind = str  # a key of `Rules.kinds`
EnterpriseKind = str  # a key of `Rules.enterprises`
Travel = Literal["land", "sea", "air"]

RECONNAISSANCE = "reconnaissance"  # the technology that scouts need
STANDARD_TECHNOLOGIES = {RECONNAISSANCE: Name("reconnaissance", "разведка")}
# A token is one of these shapes, or else a plain one that bears one of `base.factions.PICTURES`.
TOKEN_SHAPES = ("plain", "pointed", "hull", "wheeled", "swallowtail", "winged")

# What a unit can be allowed to do besides waiting and moving, by how it travels (S1, K2).
POSSIBLE_VERBS: dict[Travel, tuple[Verb, ...]] = {
    "land": ("embark", "pillage", "hide", "play"),
    "sea": ("load", "unload", "hide", "play"),
    "air": ("pillage", "hide", "play"),
}


class Kind(Struct, frozen=True):
    """The traits of one kind of unit. Format 1 stored only the first five."""

    weakest: int  # the strength at which it is raised
    strongest: int  # the strength up to which it can be upgraded
    actions: int  # in a turn
    travels: Travel
    may: tuple[Verb, ...]  # what it can do besides waiting and moving
    like: UnitKind = ""  # the standard kind that it was made from, which may be itself
    name: Name = Name()
    token: str = "plain"
    captures: bool = False  # it takes counties (C1)
    escorts: bool = False  # it is the army that B8 and B9 ask for
    storms: bool = False  # a fort counts as 0 against its side, if that side has a unit that escorts (B8)
    reveals: bool = False  # it finds hidden enemies on entering (P4)
    shown_as: UnitKind = ""  # the kind that other factions see, if that is another (I1)
    raised_at: EnterpriseKind = ""  # what raises and keeps it, if anything need (E1)
    needs: str = ""  # a technology (E1)
    upgrades: bool = False  # an armoury can make it stronger (E2)
    ambushes: bool = False  # it comes out of hiding to fight, if the house rules have ambushes (H3)
    machine: bool = False  # it attacks only with an escort, and survives any battle that its side wins (B7, B9)
    decoy: bool = False  # it survives no battle (B7)
    for_sale: bool = True  # a faction can buy it; otherwise only the master gives it

    def can_stand(self, *, at_sea: bool) -> bool:
        """Return whether a unit of this kind can be in a sea sector, or in a county, without being carried (P1, K2)."""
        return self.travels == "air" or (self.travels == "sea") == at_sea


FLAG_TRAITS = tuple(field.name for field in fields(Kind) if field.type is bool)

STANDARD_KINDS: dict[UnitKind, Kind] = {
    "army": Kind(
        weakest=1, strongest=3, actions=2, travels="land", may=("embark", "pillage", "play"),
        like="army", name=Name("army", "армия"), raised_at="barracks",
        captures=True, escorts=True, upgrades=True, ambushes=True,
    ),
    "scouts": Kind(
        weakest=1, strongest=1, actions=2, travels="land", may=("embark", "hide", "play"),
        like="scouts", name=Name("scouts", "разведчики"), token="pointed", raised_at="barracks",
        reveals=True, shown_as="army", needs=RECONNAISSANCE,
    ),
    "fleet": Kind(
        weakest=1, strongest=3, actions=3, travels="sea", may=("load", "unload", "play"),
        like="fleet", name=Name("fleet", "флот"), token="hull", raised_at="shipyard",
        upgrades=True, ambushes=True,
    ),
    "engine": Kind(
        weakest=0, strongest=0, actions=2, travels="land", may=("embark",),
        like="engine", name=Name("siege engine", "осадное орудие"), token="wheeled",
        storms=True, machine=True,
    ),
    "bluff": Kind(
        weakest=0, strongest=0, actions=2, travels="land", may=("embark",),
        like="bluff", name=Name("bluff", "блеф"),
        shown_as="army", decoy=True,
    ),
}  # fmt: skip
USUAL_KIND = next(iter(STANDARD_KINDS))  # of a unit for which none is given

STANDARD_ENTERPRISES: dict[EnterpriseKind, Name] = {
    "barracks": Name("barracks", "казарма"),
    "shipyard": Name("shipyard", "верфь"),
    "headquarters": Name("headquarters", "штаб"),
    "armoury": Name("armoury", "оружейная"),
    "other": Name("another enterprise", "прочее предприятие"),
}


def with_standard_traits(key: UnitKind, stored: Kind) -> Kind:
    """Return a standard kind that an older campaign stored, with the traits that were then not yet data."""
    return replace(
        STANDARD_KINDS[key],
        weakest=stored.weakest,
        strongest=stored.strongest,
        actions=stored.actions,
        travels=stored.travels,
        may=stored.may,
    )


def travelling_by(kind: Kind, travels: Travel) -> Kind:
    """Return a kind that travels in another way, without the actions that it then cannot do."""
    return replace(kind, travels=travels, may=tuple(verb for verb in kind.may if verb in POSSIBLE_VERBS[travels]))

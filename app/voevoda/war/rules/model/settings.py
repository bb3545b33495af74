"""The settings of the house rules. Each is declared once, on its field of `Settings`.

The scenario's reader and writer, the form in the window and the players' rules sheet all follow from that
declaration. To add a setting, put a field with a default at the end of `Settings`:

    winter: Annotated[
        bool,
        FlagSetting(label=lambda: _(LABEL), explanation=lambda: _(EXPLANATION)),
    ] = False

Then read `rules.settings.winter` in the rule that it changes, translate the two texts, and describe the setting in
docs/formats.md. A campaign that was stored without the setting gets its default, so the default must keep the rules
as they are without it.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Struct

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.language import _
from voevoda.tabletop.rules.table import MOST_BASES, MOST_SPEED

Fog = Literal["open", "sight"]
Secrets = Literal["faction", "owner"]
Unpaid = Literal["kept", "disbanded"]
SettingValue = bool | int | str
# The language can change while the program runs, so a text is translated only when it is shown.
LazyText = Callable[[], str]


class SettingGroup(Enum):
    """The parts of the form, from the top down."""

    GENERAL = auto()
    ABILITIES = auto()
    TABLETOP = auto()
    FORTS = auto()
    ENTERPRISES = auto()
    PEOPLE = auto()

    @property
    def heading(self) -> str:
        """The heading above the group, or an empty text if it has none."""
        headings = {SettingGroup.ENTERPRISES: _("Enterprises"), SettingGroup.PEOPLE: _("People of the game")}
        return headings.get(self, "")


class _Declaration(Struct, frozen=True, kw_only=True):
    """What the declaration of every setting says."""

    label: LazyText
    # Neighbours in a group that have the same explanation are shown together, with it beneath them.
    explanation: LazyText
    group: SettingGroup = SettingGroup.GENERAL
    # The setting is left out of the form and the rules sheet unless this holds.
    applies_if: Callable[["Settings"], bool] | None = None
    # Whether the rules sheet has a line for it under "In this campaign", with its label, value and explanation.
    has_sheet_line: bool = True
    # A rule whose text `war.text.rulebook` words by this setting. That text then takes the place of the usual line.
    worded_by_rule: str | None = None
    # A new campaign's value, if that is not the one after the `=`, which older campaigns get. The first four fields
    # have only this one, since every stored campaign has them.
    default: SettingValue | None = None


class FlagSetting(_Declaration, frozen=True, kw_only=True):
    """A setting that is on or off."""


class NumberSetting(_Declaration, frozen=True, kw_only=True):
    """A setting that is a whole number within bounds."""

    least: int = 0
    most: int = LARGEST_NUMBER


class ChoiceSetting(_Declaration, frozen=True, kw_only=True):
    """A setting that is one of a few words."""

    choices: dict[str, LazyText]  # the label of each word


Declaration = FlagSetting | NumberSetting | ChoiceSetting


def _explain_enterprises() -> str:
    return _("What one headquarters can make is set in the table of enterprises, under Makes (rules E1 and E3).")


def _explain_energy() -> str:
    return _("Energy pays for ability cards (rule A1).")


def _explain_formations() -> str:
    return _("A unit comes to the table with at least 1 base, and at most 12.")


class Settings(Struct, frozen=True):
    """A campaign's settings. This record is stored: add fields at the end, with defaults, and never change one."""

    ambush: Annotated[
        bool,
        FlagSetting(
            label=lambda: _("Ambushes"),
            explanation=lambda: _(
                "Hidden armies and fleets come out and fight an enemy who stops in their sector (rule H3)."
            ),
            worded_by_rule="H3",
            default=False,
        ),
    ]
    bluffs_capture: Annotated[
        bool,
        FlagSetting(
            label=lambda: _("Bluffs capture"),
            explanation=lambda: _(
                "A bluff takes a county as an army would, and so does not give itself away (rule C1)."
            ),
            worded_by_rule="C1",
            default=False,
        ),
    ]
    fog: Annotated[
        Fog,
        ChoiceSetting(
            label=lambda: _("Fog"),
            explanation=lambda: _(
                "With fog, a faction sees only around its own and its allies' counties and units (rule I5)."
            ),
            choices={"open": lambda: _("no"), "sight": lambda: _("beyond sight")},
            worded_by_rule="I5",
            default="open",
        ),
    ]
    capital_fort: Annotated[
        int,
        NumberSetting(
            label=lambda: _("A capital's fort"),
            explanation=lambda: _("Its strength, where the master has set no other (rule M2)."),
            group=SettingGroup.FORTS,
            has_sheet_line=False,
            default=3,
        ),
    ]
    treasuries: Annotated[
        bool,
        FlagSetting(
            label=lambda: _("Treasuries"),
            explanation=lambda: _("Without them there is no income, and everything is paid at the table (rule E4)."),
            has_sheet_line=False,
        ),
    ] = True
    units_per_barracks: Annotated[
        int,
        NumberSetting(
            label=lambda: _("Armies and scouts for each barracks"),
            explanation=_explain_enterprises,
            group=SettingGroup.ENTERPRISES,
            has_sheet_line=False,
        ),
    ] = 1
    fleets_per_shipyard: Annotated[
        int,
        NumberSetting(
            label=lambda: _("Fleets for each shipyard"),
            explanation=_explain_enterprises,
            group=SettingGroup.ENTERPRISES,
            has_sheet_line=False,
        ),
    ] = 1
    cards_per_headquarters: Annotated[
        int,
        NumberSetting(
            label=lambda: _("Cards a turn for each headquarters"),
            explanation=_explain_enterprises,
            group=SettingGroup.ENTERPRISES,
            has_sheet_line=False,
        ),
    ] = 1
    abilities: Annotated[
        bool,
        FlagSetting(
            label=lambda: _("Ability cards"),
            explanation=lambda: _("You write special operations of your own, under Abilities."),
            group=SettingGroup.ABILITIES,
            has_sheet_line=False,
        ),
    ] = False
    energy_a_turn: Annotated[
        int,
        NumberSetting(
            label=lambda: _("Energy gained in a turn"),
            explanation=_explain_energy,
            group=SettingGroup.ABILITIES,
            applies_if=lambda settings: settings.abilities,
            has_sheet_line=False,
        ),
    ] = 1
    most_energy: Annotated[
        int,
        NumberSetting(
            label=lambda: _("The most energy"),
            explanation=_explain_energy,
            group=SettingGroup.ABILITIES,
            applies_if=lambda settings: settings.abilities,
            has_sheet_line=False,
        ),
    ] = 10
    tabletop: Annotated[
        bool,
        FlagSetting(
            label=lambda: _("Miniatures"),
            explanation=lambda: _("Any battle can be sent to a table, and fought there with miniatures."),
            group=SettingGroup.TABLETOP,
            has_sheet_line=False,
        ),
    ] = False
    bases_a_point: Annotated[
        int,
        NumberSetting(
            label=lambda: _("Bases for a point of strength"),
            explanation=_explain_formations,
            group=SettingGroup.TABLETOP,
            most=MOST_BASES,
            applies_if=lambda settings: settings.tabletop,
            has_sheet_line=False,
        ),
    ] = 4
    table_speed: Annotated[
        int,
        NumberSetting(
            label=lambda: _("Speed on the table, in UD"),
            explanation=_explain_formations,
            group=SettingGroup.TABLETOP,
            most=MOST_SPEED,
            applies_if=lambda settings: settings.tabletop,
            has_sheet_line=False,
        ),
    ] = 4
    raises_a_turn: Annotated[
        int,
        NumberSetting(
            label=lambda: _("New units a turn for each barracks or shipyard"),
            explanation=lambda: _("0 stands for any number. You can override this limit at the counter (rule E9)."),
            group=SettingGroup.ENTERPRISES,
            has_sheet_line=False,
            default=1,
        ),
    ] = 0
    unpaid: Annotated[
        Unpaid,
        ChoiceSetting(
            label=lambda: _("A unit whose upkeep is not paid"),
            explanation=lambda: _("Each kind's upkeep is set with the kind. Wild units pay none (rule E8)."),
            choices={"kept": lambda: _("stays"), "disbanded": lambda: _("is disbanded")},
            group=SettingGroup.ENTERPRISES,
            applies_if=lambda settings: settings.treasuries,
            has_sheet_line=False,
        ),
    ] = "kept"
    purses: Annotated[
        bool,
        FlagSetting(
            label=lambda: _("Purses"),
            explanation=lambda: _(
                "Each person has resources of their own. An enterprise yields to its owner, "
                "and a unit is kept by its owner (rule L2)."
            ),
            group=SettingGroup.PEOPLE,
            applies_if=lambda settings: settings.treasuries,
            has_sheet_line=False,
        ),
    ] = False
    secrets: Annotated[
        Secrets,
        ChoiceSetting(
            label=lambda: _("Secrets are known to"),
            explanation=lambda: _(
                "If only to the owner, a person who is no leader learns strengths, cards, orders, enterprises "
                "and money only where they are that person's own (rule L4)."
            ),
            choices={"faction": lambda: _("the faction"), "owner": lambda: _("the owner")},
            group=SettingGroup.PEOPLE,
            has_sheet_line=False,
        ),
    ] = "faction"

    @property
    def has_purses(self) -> bool:
        """Whether people have resources of their own, which needs treasuries too (L2)."""
        return self.purses and self.treasuries


def _read_declarations() -> dict[str, Declaration]:
    declarations = {}
    for field in msgspec.structs.fields(Settings):
        match get_args(field.type):
            case (_value_type, FlagSetting() | NumberSetting() | ChoiceSetting() as declaration):
                declarations[field.name] = declaration
            case _:
                raise TypeError(f"Settings.{field.name} needs a declaration, as the other fields have.")
    return declarations


# By the field's name, in the order of the fields.
DECLARATIONS = _read_declarations()


def default_settings() -> Settings:
    """Return the settings of a campaign that changes none."""
    defaults = {name: declaration.default for name, declaration in DECLARATIONS.items()}
    return msgspec.convert({name: value for name, value in defaults.items() if value is not None}, Settings)


def applicable_declarations(settings: Settings) -> dict[str, Declaration]:
    """Return the declarations of the settings that matter in a campaign with these, by name."""
    return {
        name: declaration
        for name, declaration in DECLARATIONS.items()
        if declaration.applies_if is None or declaration.applies_if(settings)
    }

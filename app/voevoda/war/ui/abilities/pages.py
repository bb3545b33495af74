"""The Abilities workspace's two pages: the deck, and what is in play."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.factions import active_faction_names
from voevoda.base.language import _
from voevoda.ui.page import Link, Part, Styled, TextPage
from voevoda.war.entry.deed_form import DeedForm
from voevoda.war.rules.abilities.reach import zone_problem_on
from voevoda.war.rules.model import deeds
from voevoda.war.rules.visibility.ability_visibility import abilities_held_by
from voevoda.war.text.abilities import describe_ability, describe_spell, policy_names
from voevoda.war.text.ability_papers import describe_holding_terms, write_tags_and_zone
from voevoda.war.ui.abilities.deed_forms import AbilityForms
from voevoda.war.ui.session import WarSession

FormBuilder = Callable[[AbilityForms], DeedForm]


class PageActions(NamedTuple):
    """What the pages' links can ask of the workspace."""

    open_form: Callable[[FormBuilder], object]
    do_deed: Callable[[deeds.Deed], object]
    edit_card: Callable[[str], object]
    copy_card: Callable[[str], object]

    def form_link(self, text: str, build_form: FormBuilder) -> Link:
        """Return a link that opens a form."""
        return Link(text, partial(self.open_form, build_form))

    def deed_link(self, text: str, deed: deeds.Deed) -> Link:
        """Return a link that does a deed at once."""
        return Link(text, partial(self.do_deed, deed))


def write_deck_page(page: TextPage, session: WarSession, actions: PageActions) -> None:
    """List the deck's cards, and then the built-in operations, which can only be copied."""
    rules = session.game.rules
    if not rules.abilities:
        page.line(Styled(_("The deck is empty. Write a new card, or add the samples and change them."), "faint"))
    for key, card in rules.abilities.items():
        page.heading(str(card.name), Styled(f"  {write_tags_and_zone(card)}", "faint"))
        page.line(" ".join(describe_ability(card)), gap=1)
        if zone_problem_on(session.game.board, card.zone):
            page.line(Styled(_("It needs a map of squares."), "warning"), gap=1)
        give = actions.form_link(_("give"), partial(AbilityForms.give_card, key=key))
        edit = Link(_("edit"), partial(actions.edit_card, key))
        copy = Link(_("copy"), partial(actions.copy_card, key))
        delete = actions.deed_link(_("delete"), deeds.RemoveAbility(key, card.name))
        page.line(give, *_after_dots(edit, copy, delete))
    page.heading(_("Built in"))
    for key, card in rules.operations.items():
        copy = Link(_("copy"), partial(actions.copy_card, key))
        page.line(str(card.name), *_after_dots(copy))


def write_in_play_page(page: TextPage, session: WarSession, actions: PageActions) -> None:
    """List each faction's energy and cards, the items, and the effects that are under way."""
    for faction in active_faction_names(session.view.factions):
        _write_faction(page, session, actions, faction)
    _write_items(page, session, actions)
    _write_spells(page, session, actions)


def _write_faction(page: TextPage, session: WarSession, actions: PageActions, faction: str) -> None:
    game = session.game
    page.heading(session.view.factions[faction])
    change = actions.form_link(_("change"), partial(AbilityForms.change_energy, faction=faction))
    page.line(f"{_('Energy:')} {game.state.estates[faction].energy}", *_after_dots(change))
    for serial, held in abilities_held_by(game, faction).items():
        key = game.state.cards[serial].operation
        change = actions.form_link(_("owners and bonuses"), partial(AbilityForms.give_card, key=key, serial=serial))
        take_back = actions.deed_link(_("take back"), deeds.PutCard(serial, faction, key, spent=True))
        terms = " ".join(describe_holding_terms(held))
        page.line(Styled(f"#{serial}", "bold"), f" {held.ability.name}. ", terms, *_after_dots(change, take_back))


def _write_items(page: TextPage, session: WarSession, actions: PageActions) -> None:
    names = session.names
    page.heading(_("Items"))
    for code, item in session.view.items.items():
        where = _("carried by {unit}", unit=item.bearer) if item.bearer else names.sector(item.at)
        change = actions.form_link(_("change"), partial(AbilityForms.put_item, code=code))
        delete = actions.deed_link(_("delete"), deeds.RemoveItem(code))
        page.line(Styled(code, "bold"), f" {item.name} — {where}", *_after_dots(change, delete))
    page.line(actions.form_link(_("Add an item"), AbilityForms.put_item))


def _write_spells(page: TextPage, session: WarSession, actions: PageActions) -> None:
    """List the lasting effects that still have a living unit, or a sector, to work on."""
    tokens = session.view.tokens
    names = session.names
    spells = []
    for spell in session.game.state.spells:
        living_units = tuple(code for code in spell.units if code in tokens)
        if living_units or spell.sectors:
            spells.append(replace(spell, units=living_units))
    if spells:
        page.heading(_("Effects under way"))
    for spell in spells:
        text = f" ({names.faction(spell.faction)}) {describe_spell(spell)}"
        if spell.effect.policy:
            text += f" ({policy_names()[spell.effect.policy]})"
        end = actions.deed_link(_("end it"), deeds.Dispel(spell.serial))
        page.line(Styled(f"#{spell.serial}", "bold"), text, *_after_dots(end))


def _after_dots(*links: Link) -> list[Part]:
    """Return the links, each after a faint dot."""
    parts: list[Part] = []
    for link in links:
        parts += [Styled(" · ", "faint"), link]
    return parts

"""The workspace's two pages: the deck, and what is in play."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.factions import in_play
from voevoda.base.language import _
from voevoda.ui.page import Link, Page, Part, Toned
from voevoda.war.rules.abilities.reach import why_not_on
from voevoda.war.rules.model import deeds
from voevoda.war.rules.visibility.ability_visibility import held_by
from voevoda.war.text.abilities import policy_names, tell_ability, tell_spell
from voevoda.war.text.ability_papers import head_of, terms_of
from voevoda.war.ui.abilities.deed_forms import Errands
from voevoda.war.ui.deed_form import Errand
from voevoda.war.ui.session import Session


class Hands(NamedTuple):
    begin: Callable[[Callable[[Errands], Errand]], object]
    do: Callable[[deeds.Deed], object]
    edit: Callable[[str], object]
    copy: Callable[[str], object]


def _links(*links: tuple[str, Callable[[], object]]) -> list[Part]:
    return [part for link in links for part in (Toned(" · ", "faint"), Link(*link))]


def write_deck_page(page: Page, session: Session, hands: Hands) -> None:
    rules = session.game.rules
    if not rules.abilities:
        page.line(Toned(_("The deck is empty. Write a new card, or add the samples and change them."), "faint"))
    for key, card in rules.abilities.items():
        page.heading(str(card.name), Toned(f"  {head_of(card)}", "faint"))
        page.line(" ".join(tell_ability(card)), gap=1)
        if why_not_on(session.game.board, card.zone):
            page.line(Toned(_("It needs a map of squares."), "warning"), gap=1)
        links = _links(
            (_("give"), partial(hands.begin, partial(Errands.give, key=key))),
            (_("edit"), partial(hands.edit, key)),
            (_("copy"), partial(hands.copy, key)),
            (_("delete"), partial(hands.do, deeds.RemoveAbility(key, card.name))),
        )
        page.line(*links[1:])
    page.heading(_("Built in"))
    for key, card in rules.operations.items():
        page.line(str(card.name), *_links((_("copy"), partial(hands.copy, key))))


def write_play_page(page: Page, session: Session, hands: Hands) -> None:
    game, view, names = session.game, session.view, session.names
    for key in in_play(view.factions):
        page.heading(view.factions[key])
        change = (_("change"), partial(hands.begin, partial(Errands.energy, faction=key)))
        page.line(f"{_('Energy:')} {game.state.estates[key].energy}", *_links(change))
        for serial, held in held_by(game, key).items():
            operation = game.state.cards[serial].operation
            links = _links(
                (_("owners and bonuses"), partial(hands.begin, partial(Errands.give, key=operation, serial=serial))),
                (_("take back"), partial(hands.do, deeds.PutCard(serial, key, operation, spent=True))),
            )
            page.line(Toned(f"#{serial}", "bold"), f" {held.ability.name}. ", " ".join(terms_of(held)), *links)
    page.heading(_("Items"))
    for code, item in view.items.items():
        where = _("carried by {unit}", unit=item.bearer) if item.bearer else names.sector(item.at)
        links = _links(
            (_("change"), partial(hands.begin, partial(Errands.item, code=code))),
            (_("delete"), partial(hands.do, deeds.RemoveItem(code))),
        )
        page.line(Toned(code, "bold"), f" {item.name} — {where}", *links)
    page.line(Link(_("Add an item"), partial(hands.begin, Errands.item)))
    spells = [
        replace(spell, units=living)
        for spell in game.state.spells
        if (living := tuple(code for code in spell.units if code in view.tokens)) or spell.sectors
    ]
    if spells:
        page.heading(_("Effects under way"))
    for spell in spells:
        policy = f" ({policy_names()[spell.effect.policy]})" if spell.effect.policy else ""
        end = (_("end it"), partial(hands.do, deeds.Dispel(spell.serial)))
        page.line(
            Toned(f"#{spell.serial}", "bold"),
            f" ({names.faction(spell.faction)}) {tell_spell(spell)}{policy}",
            *_links(end),
        )

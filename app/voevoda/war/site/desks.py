"""What a guest's cards are read and tried on. A helper has the game, and a player only what a report would tell."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from voevoda.base.language import _
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.campaign.references import missing_reference
from voevoda.war.entry.card_entry_model import CardEntryModel, FailedBoxes
from voevoda.war.rules.model.belongings import belongings_of
from voevoda.war.rules.model.cards import Card, form_head_of, latest_cards, serials_on
from voevoda.war.rules.model.rulings import Ruling
from voevoda.war.rules.visibility.person_secrecy import person_report, person_view
from voevoda.war.rules.visibility.reported_game import with_others_as_last_seen
from voevoda.war.rules.visibility.secrecy import faction_view, master_view, opening_report
from voevoda.war.rules.visibility.view import Report
from voevoda.war.site.visit import Visit
from voevoda.war.text.step_sentences import describe_step
from voevoda.war.text.turn_text import with_rule


class Holdings(NamedTuple):
    """What a player knows and commands as the turn stands."""

    report: Report
    model: CardEntryModel
    units: list[str]
    serials: frozenset[str]  # of the operation cards that they may play on the global form


class Desk(NamedTuple):
    """All that one guest's cards may be checked against."""

    model: CardEntryModel
    entries: Mapping[str, list[CardEntered]]  # by head, what is stored of the cards that the guest may write
    known_cards: list[Card]
    rulings: tuple[Ruling, ...] = ()
    holdings: Holdings | None = None  # a helper has none, and may write any card

    def problem_with(self, card: Card) -> str:
        """Return why this guest may not write a card, or an empty text if they may."""
        own = self.holdings
        if own is None or card.head in own.units:
            return ""
        if card.head != form_head_of(own.report.faction):
            return _("{unit} is not yours to order.", unit=self.model.names.head(card.head))
        if serial := next((serial for serial in serials_on(card) if serial not in own.serials), None):
            return _("{unit} is not yours to order.", unit=f"#{serial}")
        return ""

    def stored_card(self, head: str) -> Card | None:
        """Return a card that is in, as far as it is the guest's."""
        return latest_cards(entry.card for entry in self.entries.get(head, ())).get(head)

    def failed_boxes(self, card: Card) -> FailedBoxes:
        """Play the turn with this card, and return the steps at which its boxes fail."""
        failed = self.model.failed_boxes(card, self.known_cards, self.rulings)
        return [step for step in failed if step.action in card.actions]

    def warnings(self, card: Card) -> list[str]:
        """Return a sentence on each box of a card that would fail."""
        sentences = (with_rule(describe_step(step, self.model.names), step.rule) for step in self.failed_boxes(card))
        return list(dict.fromkeys(sentences))


def desk_of(visit: Visit) -> Desk:
    """Return the desk of a helper or of a player."""
    snapshot = visit.snapshot
    if visit.guest.role == "helper":
        game = snapshot.game
        model = visit.site.worked_out(
            snapshot, "desk", lambda: CardEntryModel(game, master_view(game), secrets_off=False)
        )
        return Desk(model, snapshot.entries, list(snapshot.cards.values()), snapshot.rulings)

    own = holdings_of(visit)
    stand_in = own.model.game
    form = form_head_of(own.report.faction)
    on_form = snapshot.entries.get(form, [])
    entries = {code: snapshot.entries[code] for code in own.units if code in snapshot.entries}
    entries[form] = [entry for entry in on_form if own.serials.issuperset(serials_on(entry.card))]
    # Whoever knows a unit's secrets will read its card in the next report.
    known_units = [code for code, token in own.report.view.tokens.items() if token.strength is not None]
    known = [*(entry for code in known_units for entry in snapshot.entries.get(code, ())), *on_form]
    known_cards = [entry.card for entry in known if not missing_reference(stand_in, entry)]
    return Desk(own.model, entries, known_cards, holdings=own)


def holdings_of(visit: Visit) -> Holdings:
    """Return what the player who asks knows and commands."""
    return visit.site.worked_out(visit.snapshot, visit.guest, lambda: _work_out_holdings(visit))


def _work_out_holdings(visit: Visit) -> Holdings:
    assert visit.faction is not None
    faction = visit.faction.id
    game = visit.snapshot.game
    report = visit.site.worked_out(visit.snapshot, ("report", faction), lambda: opening_report(game, faction))
    person = visit.guest.id if visit.guest.role == "person" else ""
    if person:
        report = person_report(game, report, person)
    report = _with_others_as_last_seen(visit, report)
    model = CardEntryModel.of_report(report)
    units = [code for code, token in report.view.tokens.items() if token.faction == faction]
    serials = frozenset(model.game.state.cards)
    if person:
        belongings = belongings_of(game, person)
        units = belongings.units
        serials &= frozenset(belongings.cards)
    return Holdings(report, model, units, serials)


def _with_others_as_last_seen(visit: Visit, report: Report) -> Report:
    game = visit.snapshot.game
    if game.prelude is None or game.state.turn == 1:  # the first turn's changes are the setting up
        return report
    opening = game.prelude.opening
    if report.faction not in opening.state.factions:
        return report
    last = faction_view(opening, report.faction)
    if game.knows_only_own(report.person):
        then = opening.state.people.get(report.person)
        if not then or then.faction != report.faction or not opening.knows_only_own(report.person):
            return report
        last = person_view(opening, report.person)
    return replace(report, view=with_others_as_last_seen(report.view, last, report.faction))

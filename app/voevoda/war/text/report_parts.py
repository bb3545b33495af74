"""Facts and phrases that are drawn from a faction's report, and that several sections or papers share."""

from collections import defaultdict

from voevoda.base.language import _
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import CardChange, Move, Wait
from voevoda.war.rules.model.rulings import DisbandUnits
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.visibility.view import BattleNews, KnownCounty, Report, Token, View
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.rulings import describe_ruling
from voevoda.war.text.step_sentences import card_as_written, describe_step

# These steps only confirm what the card says.
_EXPECTED_STEPS = (steps.Waited, steps.Moved, steps.Played, steps.ActionsGranted, steps.Boosted, steps.Paid)


def own_units(report: Report) -> list[Token]:
    """Return the units that the reader has after the turn, in code order.

    A person may see the faction's other units too, but only as strangers do, with no strength (L4).
    """
    tokens = report.view.tokens.values()
    return [token for token in tokens if token.faction == report.faction and token.strength is not None]


def held_counties(report: Report) -> dict[str, KnownCounty]:
    """Return the counties that the faction holds, without those that it only remembers as its own under fog."""
    return {
        code: county
        for code, county in report.view.counties.items()
        if county.holder == report.faction and county.seen is None
    }


def cards_as_read(report: Report) -> dict[str, str]:
    """Return, by its head, what each of the faction's cards says. A unit that handed in none is listed too."""
    texts = {card.head: card_as_written(card) for card in report.cards}
    for change in report.card_changes:
        if change.head in texts:
            texts[change.head] = _("{card} (changed)", card=texts[change.head])
        else:
            texts[change.head] = _("withdrawn")
    return texts | dict.fromkeys(report.without_cards, _("no card"))


def describe_card_change(change: CardChange, report: Report) -> str:
    """Return what was handed in for a card that does not stand as it was, and why it does not."""
    if change.written is None:
        return _("The master entered this card in a correction.")
    written = card_as_written(change.written)
    played = next((card_as_written(card) for card in report.cards if card.head == change.head), None)
    is_withdrawn = played is None
    match change.cause:
        case "correction" if is_withdrawn:
            return _("It was entered as “{card}”, and the master withdrew it in a correction.", card=written)
        case "correction":
            return _("It was first entered as “{card}”, and the master corrected it.", card=written)
        case "map" if is_withdrawn:
            return _("You wrote “{card}”. The master withdrew it with the change of map.", card=written)
        case "map" if played == written:  # an action that is made void keeps its words
            return _("You wrote “{card}”. The master struck out what the change of map had spoilt.", card=written)
        case "map":
            return _("You wrote “{card}”. The master changed it with the map.", card=written)
        case "deed":
            return _("You wrote “{card}”. It was withdrawn: its unit or operation was no longer yours.", card=written)
        case "stranded":
            return _("You wrote “{card}”. After a correction, it names something that is not in play.", card=written)


def outcomes_by_card(report: Report, *, only_surprises: bool) -> defaultdict[str, list[str]]:
    """Return, by a card's head, a sentence for any change to it, each ruling on it and each step that came of it."""
    names = Names(report.view)
    outcomes: defaultdict[str, list[str]] = defaultdict(list)
    for change in report.card_changes:
        outcomes[change.head].append(describe_card_change(change, report))
    for ruling in report.rulings:
        if not isinstance(ruling, DisbandUnits):
            outcomes[ruling.box.head].append(describe_ruling(ruling, names))
    for event in report.events:
        if only_surprises and isinstance(event, _EXPECTED_STEPS):
            continue
        if _is_usual_for_passenger(event, report):
            continue
        for head in cards_concerned(event):
            outcomes[head].append(describe_step(event, names))
    return outcomes


def _is_usual_for_passenger(event: Step, report: Report) -> bool:
    """Return whether a passenger's skipped box was a wait, or named the county where it landed. Neither is an error."""
    if not isinstance(event, steps.Skipped) or event.cause != "aboard":
        return False
    if event.action == Wait():
        return True
    return any(
        isinstance(other, steps.Landed) and other.passenger == event.box.head and event.action == Move(other.county)
        for other in report.events
    )


def cards_concerned(event: Step) -> list[str]:
    """Return the heads of the cards under which this step is told."""
    match event:
        case steps.Loaded(passenger=str()):
            return []  # the boarding tells it
        case steps.Boarded():
            return [event.box.head, event.fleet]
        case steps.Landed():
            return [event.box.head, event.passenger]
        case steps.BoxStep():
            return [event.box.head]
        case steps.Revealed() | steps.Stopped() | steps.Unpaid() | steps.Disbanded() | steps.Displaced():
            return [event.unit]
        case steps.Weakened() | steps.Destroyed():
            return [event.unit]
    return []


def who_fought(battle: BattleNews, names: Names) -> list[str]:
    """Return a line for each faction in the battle, with its units and its fort."""
    pieces_by_faction: dict[str, list[str]] = defaultdict(list)
    for code, faction in battle.fought:
        pieces_by_faction[faction].append(code)
    if battle.fort:
        pieces_by_faction[battle.fort].append(_("fort"))
    lines = [f"{names.faction(faction)}: {comma_list(pieces)}" for faction, pieces in pieces_by_faction.items()]
    if battle.fort == "":  # a fort fought, but for nobody
        lines.append(names.side([""]))
    return lines


class Whereabouts:
    """Says where the units of one view are: in which sector, and whether hidden, aboard or carrying a passenger."""

    def __init__(self, view: View) -> None:
        self._names = Names(view)
        self._passenger_by_fleet = {token.aboard: token.code for token in view.tokens.values() if token.aboard}

    def of(self, token: Token, *, brief: bool = False) -> str:
        """Return a phrase such as "S1 (The Sound), carries L2". A brief one does not have the sector's name."""
        notes = [token.at if brief else self._names.sector(token.at)]
        if token.hidden:
            notes.append(_("hidden"))
        if token.aboard:
            notes.append(_("aboard {fleet}", fleet=token.aboard))
        if passenger := self._passenger_by_fleet.get(token.code):
            notes.append(_("carries {unit}", unit=passenger))
        return comma_list(notes)

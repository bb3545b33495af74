"""Describes the master's rulings, and the questions that wait for one."""

from collections.abc import Iterable

from voevoda.base.language import _
from voevoda.war.rules.model import rulings
from voevoda.war.rules.model.rulings import Question, Ruling, RulingOnBox
from voevoda.war.rules.orders.writer import write_action
from voevoda.war.rules.visibility.view import Verdict
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.outcomes import describe_losses, describe_winner


def describe_ruling(ruling: Ruling, names: Names) -> str:
    """Return a ruling in words, with its reason if the reader may know it."""
    what = _what_was_ruled(ruling, names)
    if isinstance(ruling, rulings.Reply):  # an answer to a card's question overrules nothing
        return what
    if not ruling.reason:  # there is none, or it is not for this reader
        return _("Ruling: {what}", what=what)
    return _("Ruling: {what} Reason: {reason}", what=what, reason=ruling.reason)


def describe_verdict(verdict: Verdict, names: Names) -> str:
    """Return what a faction is told of a ruling on a battle or a county: the reason, but not what was ruled."""
    subject = names.battle(verdict.place) if verdict.on_battle else names.sector(verdict.place[0])
    return _("{subject}: the master has ruled. Reason: {reason}", subject=subject, reason=verdict.reason)


def _what_was_ruled(ruling: Ruling, names: Names) -> str:
    match ruling:
        case rulings.SetStrength():
            piece = ruling.unit or _("the fort")
            battle = names.battle(ruling.place)
            return _("{battle}: {piece} has strength {strength}.", battle=battle, piece=piece, strength=ruling.strength)
        case rulings.SetOutcome():
            winner = "" if ruling.winner is None else names.side([ruling.winner])
            return f"{names.battle(ruling.place)}. {describe_winner(winner)} {describe_losses(ruling.dead)}"
        case rulings.SetSides():
            sides = _describe_sides(ruling.sides, names)
            return _("{battle}. Sides: {sides}.", battle=names.battle(ruling.place), sides=sides)
        case rulings.GiveCounty():
            county = names.sector(ruling.county)
            faction = names.faction(ruling.faction)
            return _("The holder of {county} is now: {faction}.", county=county, faction=faction)
        case rulings.DisbandUnits():
            units = comma_list(ruling.units) or "—"
            return _("{faction} disbands: {units}.", faction=names.faction(ruling.faction), units=units)
    return _what_was_ruled_on_box(ruling, names)


def _what_was_ruled_on_box(ruling: RulingOnBox, names: Names) -> str:
    unit = names.head(ruling.box.head)
    action = write_action(ruling.written)
    match ruling:
        case rulings.ChangeAction():
            new_action = write_action(ruling.action)
            return _("{unit}: “{action}” is read as “{new}”.", unit=unit, action=action, new=new_action)
        case rulings.VoidAction():
            return _("{unit}: “{action}” is void.", unit=unit, action=action)
        case rulings.AllowAction():
            return _("{unit}: “{action}” is allowed.", unit=unit, action=action)
        case rulings.Reply():
            return _("{unit}: the answer to “{action}” is: {answer}", unit=unit, action=action, answer=ruling.answer)
        case rulings.ChooseShore():
            return _("{unit} lands its passenger in {county}.", unit=unit, county=names.sector(ruling.county))


def _describe_sides(sides: Iterable[Iterable[str]], names: Names) -> str:
    return " / ".join(map(names.side, sides))


def describe_question(question: Question, names: Names) -> str:
    """Return a question for the master in words, with what happens if it is not answered."""
    match question:
        case rulings.WhichSides():
            battle = names.battle(question.place)
            sides = _describe_sides(question.default, names)
            return _("{battle}: who stands with whom? By default: {sides}.", battle=battle, sides=sides)
        case rulings.WhoCaptures():
            return _(
                "Who captures {county}: {claimants}? By default: {faction}.",
                county=names.sector(question.county),
                claimants=comma_list(map(names.faction, question.claimants)),
                faction=names.faction(question.default),
            )
        case rulings.WhichToDisband() if question.surplus == len(question.units):  # there are none to choose between
            return _(
                "{faction} has lost a building ({building}), and has no room for {units}. "
                "Disband? By default all are kept.",
                faction=names.faction(question.faction),
                building=names.purchase(question.building),
                units=comma_list(question.units),
            )
        case rulings.WhichToDisband():
            return _(
                "{faction} has lost a building ({building}), and has {count} too many. "
                "Which of {units} to disband? By default all are kept.",
                faction=names.faction(question.faction),
                building=names.purchase(question.building),
                count=question.surplus,
                units=comma_list(question.units),
            )
        case rulings.AskMaster():
            return _(
                "{unit}, {card}: “{text}” By default nothing comes of it.",
                unit=names.head(question.box.head),
                card=write_action(question.written),
                text=question.text,
            )
        case rulings.SentBack():
            return _(
                "{unit}: box {number} breaks a forgiving ban, so the card goes back to its player. "
                "If it is not rewritten, that action is void.",
                unit=names.head(question.box.head),
                number=question.box.number,
            )
        case rulings.WhichShore():
            return _(
                "Where does {fleet} land {passenger}: {shores}? By default it stays aboard.",
                fleet=question.box.head,
                passenger=question.passenger,
                shores=comma_list(question.shores),
            )

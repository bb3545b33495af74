"""A sentence for each step. It is the same for the master and for a state.

The steps fall into groups, each with a function that returns an empty string for a step of any other group.
"""

from voevoda.base.language import _, ngettext
from voevoda.realm.rules.economy.accounts import PEOPLE
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.goods import added
from voevoda.realm.rules.model.steps import Stage, Step
from voevoda.realm.text.deeds import describe_ruling
from voevoda.realm.text.economy_sentences import describe_city_step, describe_trade_step, describe_work_step
from voevoda.realm.text.faults import describe_skipped
from voevoda.realm.text.military_sentences import describe_combat_step, describe_movement_step, describe_spy_step
from voevoda.realm.text.names import Names, format_number, order_word, title_name

# A report shows these in its tables, or not at all.
_ROUTINE_STEPS = (
    steps.StageBegan, steps.OrdersRead, steps.Obeyed, steps.Skipped, steps.Moved, steps.Produced, steps.Taxed,
    steps.Ate, steps.Grew, steps.Fared, steps.Drilled, steps.Saw, steps.Scored, steps.TurnEnded, steps.Posted,
    steps.Rerouted, steps.Wrote,
)  # fmt: skip


def is_news(step: Step) -> bool:
    """Return whether a step deserves a line of its own in a report."""
    match step:
        case steps.Kept():
            return bool(step.unpaid)
        case steps.Built():
            return not step.left  # the building is finished
        case steps.OfferClosed():
            return bool(step.goods)  # that nobody bought
        case steps.Shipped():
            return not step.force  # the city could not afford the shipment
    return not isinstance(step, _ROUTINE_STEPS)


def describe_step(step: Step, names: Names) -> str:
    """Return the sentence that tells a step."""
    sentence = (
        _describe_letter_step(step, names)
        or _describe_spending_step(step, names)
        or describe_movement_step(step, names)
        or describe_combat_step(step, names)
        or describe_spy_step(step, names)
        or describe_trade_step(step, names)
        or describe_work_step(step, names)
        or describe_city_step(step, names)
        or _describe_state_step(step, names)
    )
    return sentence[0].upper() + sentence[1:]


def _stage_name(stage: Stage) -> str:
    return {
        "admin": _("Letters"),
        "premove": _("Before moving"),
        "move": _("Movement"),
        "aftermove": _("After moving"),
        "economy": _("Economy"),
        "diplomacy": _("Diplomacy"),
        "close": _("The turn's close"),
    }[stage]


def _describe_letter_step(step: Step, names: Names) -> str:
    """Tell of the turn's stages, the reading of orders, and the master's rulings."""
    match step:
        case steps.StageBegan():
            return _stage_name(step.stage)
        case steps.OrdersRead() if step.by_steward:
            return ngettext("The steward gives {n} command.", "The steward gives {n} commands.", step.commands)
        case steps.OrdersRead():
            return ngettext("The letter has {n} command.", "The letter has {n} commands.", step.commands)
        case steps.Obeyed():
            return _("Line {line}: {text}", line=step.line, text=step.text)
        case steps.Skipped():
            return f"{_('Skipped.')} {describe_skipped(step, names)}"
        case steps.ReportAsked():
            return _("The report on turn {turn} is sent again.", turn=step.turn)
        case steps.Ruled():
            return describe_ruling(step.ruling, names)
    return ""


def _describe_spending_step(step: Step, names: Names) -> str:
    """Tell of the commands that spend a city's people and goods, or the treasury."""
    match step:
        case steps.Begun():
            return _(
                "{city} begins to build: {building}. It took: {goods}.",
                city=names.thing(step.city),
                building=f"{names.building(step.kind)} {step.building}",
                goods=names.goods(step.goods),
            )
        case steps.Raised():
            raised = names.thing(step.code)
            if step.force:
                raised += f" ({names.thing(step.force)})"
            cost = names.goods(added({PEOPLE: step.people}, step.goods))
            return _("New in {city}: {what}. It took: {goods}.", city=names.thing(step.city), what=raised, goods=cost)
        case steps.Refitted() if not step.people:
            return _("{city} takes back all of {code}.", city=names.thing(step.city), code=step.code)
        case steps.Refitted():
            city = names.thing(step.city)
            return _("{city} refits {code}. People in it: {people}.", city=city, code=step.code, people=step.people)
        case steps.Granted():
            return _("{city} gets {amount} from the treasury.", city=names.thing(step.city), amount=step.amount)
    return ""


def _describe_state_step(step: Step, names: Names) -> str:
    """Tell of diplomacy, and of how the states stand at the turn's close."""
    match step:
        case steps.StanceChanged():
            return _(
                "{state} declares towards {other}: {stance}. From next turn this governs: {governs}.",
                state=names.state(step.state),
                other=names.state(step.towards),
                stance=order_word("stance", step.stance),
                governs=order_word("stance", step.governs),
            )
        case steps.Wrote():
            sender = names.state(step.sender)
            addressee = names.state(step.addressee)
            return _("A letter, {sender} → {addressee}: “{text}”", sender=sender, addressee=addressee, text=step.text)
        case steps.Met():
            first, second = step.states
            return _("Relations open: {one} and {other}.", one=names.state(first), other=names.state(second))
        case steps.Saw():
            return _("New cells on the map: {count}.", count=step.new_cells)
        case steps.Scored():
            return _("Score: {score}.", score=format_number(step.score))
        case steps.Titled():
            return _("A title for life: {title}.", title=title_name(step.title))
        case steps.Eliminated():
            return _("{state} is out of the game.", state=names.state(step.state))
        case steps.Won():
            how = {
                "survival": _("as the last one left"),
                "share": _("by its share of the score"),
                "lead": _("by leading at the end"),
            }[step.how]
            return _("{state} wins {how}. The game is over.", state=f"{step.name} ({step.state})", how=how)
        case steps.TurnEnded():
            return _("The turn ends.")
    return ""

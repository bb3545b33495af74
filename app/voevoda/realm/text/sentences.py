"""A sentence for each step. It is the same for the master and for a state."""

from voevoda.base.language import _, ngettext
from voevoda.realm.rules.economy.accounts import PEOPLE
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import added
from voevoda.realm.rules.model.steps import Stage, Step
from voevoda.realm.text.battles import tell_battle
from voevoda.realm.text.deeds import tell_ruling
from voevoda.realm.text.faults import tell_skipped
from voevoda.realm.text.names import Names, cell, number, percent, title_name, word

# What a report leaves to its tables.
ROUTINE = (
    steps.StageBegan, steps.OrdersRead, steps.Obeyed, steps.Skipped, steps.Moved, steps.Produced, steps.Taxed,
    steps.Ate, steps.Grew, steps.Fared, steps.Drilled, steps.Saw, steps.Scored, steps.TurnEnded, steps.Posted,
)  # fmt: skip


def is_news(step: Step) -> bool:
    match step:
        case steps.Kept():
            return bool(step.unpaid)
        case steps.Built():
            return not step.left
        case steps.Shipped():
            return not step.force
        case steps.OfferClosed():
            return False
    return not isinstance(step, ROUTINE)


def stage_name(stage: Stage) -> str:
    return {
        "admin": _("Letters"),
        "premove": _("Before moving"),
        "move": _("Movement"),
        "aftermove": _("After moving"),
        "economy": _("Economy"),
        "diplomacy": _("Diplomacy"),
        "close": _("The turn's close"),
    }[stage]


def tell(step: Step, names: Names) -> str:
    tellers = (_of_orders, _of_moves, _of_war, _of_trade, _of_work, _of_living, _of_states)
    text = next(filter(None, (teller(step, names) for teller in tellers)))
    return text[0].upper() + text[1:]


def _of_orders(step: Step, names: Names) -> str:
    city = names.thing(getattr(step, "city", ""))
    match step:
        case steps.StageBegan():
            return stage_name(step.stage)
        case steps.OrdersRead() if step.by_steward:
            return ngettext("The steward gives {n} command.", "The steward gives {n} commands.", step.commands)
        case steps.OrdersRead():
            return ngettext("The letter has {n} command.", "The letter has {n} commands.", step.commands)
        case steps.Obeyed():
            return _("Line {line}: {text}", line=step.line, text=step.text)
        case steps.Skipped():
            return f"{_('Skipped.')} {tell_skipped(step, names)}"
        case steps.ReportAsked():
            return _("The report on turn {turn} is sent again.", turn=step.turn)
        case steps.Ruled():
            return tell_ruling(step.ruling, names)
        case steps.Begun():
            begun = f"{names.building(step.kind)} {step.building}"
            return _(
                "{city} begins to build: {building}. It took: {goods}.",
                city=city,
                building=begun,
                goods=names.goods(step.goods),
            )
        case steps.Raised():
            what = names.thing(step.code) + f" ({names.thing(step.force)})" * bool(step.force)
            goods = names.goods(added({PEOPLE: step.people}, step.goods))
            return _("New in {city}: {what}. It took: {goods}.", city=city, what=what, goods=goods)
        case steps.Refitted() if not step.people:
            return _("{city} takes back all of {code}.", city=city, code=step.code)
        case steps.Refitted():
            return _("{city} refits {code}. People in it: {people}.", city=city, code=step.code, people=step.people)
        case steps.Granted():
            return _("{city} gets {amount} from the treasury.", city=city, amount=step.amount)
    return ""


def _tell_loss(step: steps.Lost, names: Names) -> str:
    cause = {
        "disbanded": _("disbanded"),
        "unpaid": _("lost for want of upkeep"),
        "crewless": _("sunk for want of a crew"),
        "perished": _("perished"),
        "sunk": _("sunk"),
        "quit": _("quit, being unpaid"),
        "demolished": _("demolished"),
        "deserted": _("deserted"),
        "razed": _("razed"),
    }[step.cause]
    what = f"{names.building(step.kind)} {step.code}" if step.kind else names.thing(step.code)
    return _("{what}, at {cell}: {cause}.", what=what, cell=cell(step.at), cause=cause)


def _of_moves(step: Step, names: Names) -> str:
    who = names.thing(getattr(step, "code", ""))
    match step:
        case steps.Moved():
            return f"{who}: {cell(step.origin)} → {cell(step.to)}."
        case steps.Halted():
            return {
                "impassable": _("{who} cannot enter {cell}, and its route ends.", who=who, cell=cell(step.before)),
                "neutral": _("{who} waits: another state holds {cell}.", who=who, cell=cell(step.before)),
                "enemy": _("{who} stops before the enemy at {cell}.", who=who, cell=cell(step.before)),
                "time": _("{who} stops before {cell}, as the turn ends.", who=who, cell=cell(step.before)),
            }[step.cause]
        case steps.Regrouped():
            how = {"joined": _("Joining"), "split": _("Splitting"), "loaded": _("Loading"), "landed": _("Landing")}
            into = f" → {names.thing(step.force)}" * bool(step.force)
            return _(
                "{what} at {cell}: {who}.", what=how[step.how], cell=cell(step.at), who=", ".join(step.codes) + into
            )
        case steps.Founded():
            return _("A city is founded at {cell}: {city}.", cell=cell(step.at), city=f"{step.name} {step.city}")
        case steps.Advanced():
            return _("{who} enters {cell}.", who=who, cell=cell(step.to))
        case steps.Withdrew():
            return _("{who} withdraws to {cell}.", who=who, cell=cell(step.to))
        case steps.Lost():
            return _tell_loss(step, names)
        case steps.Rehomed() if step.city:
            return _("{city} now supports {codes}.", city=names.thing(step.city), codes=", ".join(step.codes))
        case steps.Rehomed():
            return _("No city is left to support {codes}.", codes=", ".join(step.codes))
    return ""


def _tell_mission(step: steps.Spied, names: Names) -> str:
    outcome = [_("success") if step.success else _("failure"), _("detected") if step.detected else _("undetected")]
    outcome += [(names.technology if step.mission == "steal" else names.building)(step.gain)] * bool(step.gain)
    told = f"{names.thing(step.spy)}, {word('mission', step.mission)}, {names.thing(step.city)}: {', '.join(outcome)}."
    if not (facts := step.facts):
        return told
    return f"{told} " + _(
        "Residents {people}, morale {morale}, health {health}, tax {tax}%. Stores: {goods}. Buildings: {buildings}.",
        people=facts.people,
        morale=number(facts.morale),
        health=number(facts.health),
        tax=facts.tax,
        goods=names.goods(facts.goods),
        buildings=names.buildings(facts.buildings) or "—",
    )


def _tell_intrusion(step: steps.SpiedOn, names: Names) -> str:
    city = names.thing(step.city)
    if step.mission == "steal":
        told = _("{city}: a spy has stolen a technology: {what}.", city=city, what=names.technology(step.loss))
    elif step.mission == "sabotage":
        told = _("{city}: a spy has destroyed a building: {what}.", city=city, what=names.building(step.loss))
    else:
        told = _("{city}: a spy has been here.", city=city)
    return f"{told} {_('The trail leads to: {state}.', state=names.state(step.culprit))}" if step.culprit else told


def _of_war(step: Step, names: Names) -> str:
    match step:
        case steps.Battle():
            return tell_battle(step, names)
        case steps.MilitiaLost():
            lost = names.goods(added({PEOPLE: step.people}, step.goods))
            return _("{city}: the militia has lost {goods}.", city=names.thing(step.city), goods=lost)
        case steps.Seized() | steps.Captured():
            what = (
                f"{step.name} {step.city}"
                if isinstance(step, steps.Captured)
                else f"{names.thing(step.caravan)} ({names.goods(step.goods)})"
            )
            return _(
                "{what} is taken at {cell}: {former} → {owner}.",
                what=what,
                cell=cell(step.at),
                former=names.state(step.former),
                owner=names.state(step.owner),
            )
        case steps.Sacked():
            event = {"capture": _("capture"), "pillage": _("pillage"), "destroy": _("destruction")}[step.event]
            lost = "; ".join(
                filter(None, (names.goods({PEOPLE: step.people} | step.goods), names.buildings(step.buildings)))
            )
            return _("{city}, losses by {event}: {goods}.", city=names.thing(step.city), event=event, goods=lost)
        case steps.Wrecked():
            return _(
                "{who} destroys at {cell}: {what}.",
                who=names.thing(step.force),
                cell=cell(step.at),
                what=names.improvement(step.improvement),
            )
        case steps.TreasuryLost():
            return _("The treasury, {amount}, is lost with the Palace.", amount=step.amount)
        case steps.Spied():
            return _tell_mission(step, names)
        case steps.SpiedOn():
            return _tell_intrusion(step, names)
        case steps.Hunted():
            spy, target = f"{step.spy}, {names.state(step.owner)},", f"{step.target}, {names.state(step.target_owner)},"
            if step.killed:
                return _("Spy {spy} kills spy {target} at {cell}.", spy=spy, target=target, cell=cell(step.at))
            return _("Spy {target} escapes from spy {spy} at {cell}.", spy=spy, target=target, cell=cell(step.at))
    return ""


def _of_trade(step: Step, names: Names) -> str:
    goods, city = names.goods(getattr(step, "goods", {})), names.thing(getattr(step, "city", ""))
    match step:
        case steps.Posted():
            return _(
                "{seller} offers {goods} at {price}: {offer}.",
                seller=names.thing(step.seller),
                goods=goods,
                price=number(step.price),
                offer=step.offer,
            )
        case steps.OfferClosed():
            return _("Offer {offer} closes. Unsold: {goods}.", offer=step.offer, goods=goods)
        case steps.Sold():
            return _(
                "Sold for {paid}: {goods}, {seller} → {buyer}. "
                "The goods wait as a caravan at {source}, and the payment at {city}.",
                paid=step.paid,
                goods=goods,
                seller=names.state(step.seller),
                buyer=names.state(step.buyer),
                source=names.thing(step.source),
                city=city,
            )
        case steps.RouteChanged():
            how = {"proposed": _("is proposed"), "opened": _("is opened"), "closed": _("is closed")}[step.how]
            return f"{names.thing(step.route)}, {names.thing(step.origin)} → {names.thing(step.end)}, {how}."
        case steps.Shipped() if step.force:
            return _("{city} sends {goods} by route {route}.", city=city, goods=goods, route=step.route)
        case steps.Shipped():
            return _("{city} cannot afford to send {goods} by route {route}.", city=city, goods=goods, route=step.route)
        case steps.Delivered():
            return _("{city} receives a caravan: {goods}.", city=city, goods=goods)
        case steps.MapShared():
            return _(
                "A map is shared: {giver} → {taker}.", giver=names.state(step.giver), taker=names.state(step.taker)
            )
    return ""


def tell_output(step: steps.Produced, names: Names) -> str:
    if step.sector == "science":
        return f"{names.technology(step.product)} +{step.amount}" if step.product else _("nothing is studied")
    lack = {"source": _("a source"), "technology": _("the technology")}.get(step.short_of) or names.item(step.short_of)
    return names.goods({step.product: step.amount}) + f" ({_('short of: {what}', what=lack)})" * bool(step.short_of)


def _of_work(step: Step, names: Names) -> str:
    match step:
        case steps.Produced():
            return f"{names.thing(step.city)}, {names.thing(step.building)}: {tell_output(step, names)}."
        case steps.Repaired():
            return _(
                "{city} repairs {ship}: hit points +{hits}.",
                city=names.thing(step.city),
                ship=step.ship,
                hits=step.hits,
            )
        case steps.Built() | steps.Improved():
            if isinstance(step, steps.Built):
                place, what = names.thing(step.city), f"{names.building(step.kind)} {step.building}"
            else:
                place, what = cell(step.at), names.improvement(step.improvement)
            if step.left:
                return _(
                    "{place}, {what}: labour {done}, and {left} to go.",
                    place=place,
                    what=what,
                    done=number(step.labour),
                    left=number(step.left),
                )
            return _("{place}: work is finished: {what}.", place=place, what=what)
        case steps.Learned():
            how = {
                "studied": _("A technology is learned"),
                "captured": _("A technology is captured"),
                "stolen": _("A technology is stolen"),
            }
            return f"{how[step.how]}: {names.technology(step.technology)}."
        case steps.Heard():
            return _("Heard of: {technologies}.", technologies=", ".join(map(names.technology, step.technologies)))
        case steps.Carried():
            return _(
                "A surplus of {points} goes to: {technology}.",
                points=step.points,
                technology=names.technology(step.technology),
            )
    return ""


def upkeep_name(what: str) -> str:
    return {"service": _("troops and crews"), "buildings": _("buildings"), "stores": _("stores"), "spies": _("spies")}[
        what
    ]


def _of_living(step: Step, names: Names) -> str:
    city = names.thing(getattr(step, "city", "")) or _("Treasury")
    match step:
        case steps.Taxed():
            return _(
                "{city}: tax {amount}; to the treasury {sent}.", city=city, amount=step.amount, sent=step.to_treasury
            )
        case steps.Kept():
            told = _(
                "{city}, upkeep of {what}: {goods}.",
                city=city,
                what=upkeep_name(step.what),
                goods=names.goods(step.goods),
            )
            return told + f" {_('Unpaid, and so lost: {lost} of {count}.', lost=step.unpaid, count=step.count)}" * bool(
                step.unpaid
            )
        case steps.Ate():
            return _(
                "{city}: food eaten {food}, which is {share} of a ration.",
                city=city,
                food=step.food,
                share=percent(step.food / (step.people or 1)),
            )
        case steps.Grew():
            return f"{city}: {names.goods({PEOPLE: step.amount}, signed=True)}."
        case steps.Fared():
            what = _("health") if step.what == "health" else _("morale")
            return f"{city}: {what} {number(step.terms[0])} → {number(step.value)}."
        case steps.Drilled():
            return _("Units and ships that gain experience: {count}.", count=step.count)
    return ""


def _of_states(step: Step, names: Names) -> str:
    match step:
        case steps.StanceChanged():
            return _(
                "{state} declares towards {other}: {stance}. From next turn this governs: {governs}.",
                state=names.state(step.state),
                other=names.state(step.towards),
                stance=word("stance", step.stance),
                governs=word("stance", step.governs),
            )
        case steps.Met():
            return _(
                "Relations open: {one} and {other}.", one=names.state(step.states[0]), other=names.state(step.states[1])
            )
        case steps.Saw():
            return _("New cells on the map: {count}.", count=step.new_cells)
        case steps.Scored():
            return _("Score: {score}.", score=number(step.score))
        case steps.Titled():
            return _("A title for life: {title}.", title=title_name(step.title))
        case steps.Eliminated():
            return _("{state} is out of the game.", state=names.state(step.state))
        case steps.Won():
            how = {
                "survival": _("as the last one left"),
                "share": _("by its share of the score"),
                "lead": _("by leading at the end"),
            }
            return _("{state} wins {how}. The game is over.", state=f"{step.name} ({step.state})", how=how[step.how])
    return _("The turn ends.") * isinstance(step, steps.TurnEnded)

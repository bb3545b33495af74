"""The sentences for the steps of trade, work and a city's life."""

from fractions import Fraction

from voevoda.base.language import _
from voevoda.realm.rules.economy.accounts import PEOPLE
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.steps import Step
from voevoda.realm.text.names import Names, format_cell, format_number, format_percent

# Trade


def describe_trade_step(step: Step, names: Names) -> str:
    """Tell of offers, sales, routes and shared maps. For any other step, return an empty string."""
    match step:
        case steps.Posted():
            return _(
                "{seller} offers {goods} at {price}: {offer}.",
                seller=names.thing(step.seller),
                goods=names.goods(step.goods),
                price=format_number(step.price),
                offer=step.offer,
            )
        case steps.OfferClosed():
            return _("Offer {offer} closes. Unsold: {goods}.", offer=step.offer, goods=names.goods(step.goods))
        case steps.Sold():
            return _(
                "Sold for {paid}: {goods}, {seller} → {buyer}. "
                "The goods wait as a caravan at {source}, and the payment at {city}.",
                paid=step.paid,
                goods=names.goods(step.goods),
                seller=names.state(step.seller),
                buyer=names.state(step.buyer),
                source=names.thing(step.source),
                city=names.thing(step.city),
            )
        case steps.RouteChanged():
            change = {"proposed": _("is proposed"), "opened": _("is opened"), "closed": _("is closed")}[step.how]
            return f"{names.thing(step.route)}, {names.thing(step.origin)} → {names.thing(step.end)}, {change}."
        case steps.Shipped():
            return _describe_shipment(step, names)
        case steps.Delivered():
            return _("{city} receives a caravan: {goods}.", city=names.thing(step.city), goods=names.goods(step.goods))
        case steps.MapShared():
            giver = names.state(step.giver)
            taker = names.state(step.taker)
            return _("A map is shared: {giver} → {taker}.", giver=giver, taker=taker)
    return ""


def _describe_shipment(step: steps.Shipped, names: Names) -> str:
    city = names.thing(step.city)
    goods = names.goods(step.goods)
    if step.force:
        return _("{city} sends {goods} by route {route}.", city=city, goods=goods, route=step.route)
    return _("{city} cannot afford to send {goods} by route {route}.", city=city, goods=goods, route=step.route)


# Work


def describe_work_step(step: Step, names: Names) -> str:
    """Tell of production, construction and research. For any other step, return an empty string."""
    match step:
        case steps.Produced():
            return f"{names.thing(step.city)}, {names.thing(step.building)}: {describe_output(step, names)}."
        case steps.Repaired():
            city = names.thing(step.city)
            return _("{city} repairs {ship}: hit points +{hits}.", city=city, ship=step.ship, hits=step.hits)
        case steps.Built():
            building = f"{names.building(step.kind)} {step.building}"
            return _describe_construction(names.thing(step.city), building, step.labour, step.left)
        case steps.Improved():
            return _describe_construction(
                format_cell(step.at), names.improvement(step.improvement), step.labour, step.left
            )
        case steps.Learned():
            news = {
                "studied": _("A technology is learned"),
                "captured": _("A technology is captured"),
                "stolen": _("A technology is stolen"),
            }[step.how]
            return f"{news}: {names.technology(step.technology)}."
        case steps.Heard():
            return _("Heard of: {technologies}.", technologies=", ".join(map(names.technology, step.technologies)))
        case steps.Enrolled():
            cities = ", ".join(map(names.thing, step.cities))
            return _(
                "Next in the queue: {technology}. It is studied in: {cities}.",
                technology=names.technology(step.technology),
                cities=cities,
            )
        case steps.Carried():
            technology = names.technology(step.technology)
            return _("A surplus of {points} goes to: {technology}.", points=step.points, technology=technology)
    return ""


def describe_output(step: steps.Produced, names: Names) -> str:
    """Return what a building has made, and what it ran short of."""
    if step.sector == "science":
        return f"{names.technology(step.product)} +{step.amount}" if step.product else _("nothing is studied")
    goods = names.goods({step.product: step.amount})
    if not step.short_of:
        return goods
    shortage = _("short of: {what}", what=_shortage_name(step.short_of, names))
    return f"{goods} ({shortage})"


def _shortage_name(short_of: str, names: Names) -> str:
    if short_of == "source":
        return _("a source")
    if short_of == "technology":
        return _("the technology")
    return names.item(short_of)


def _describe_construction(place: str, what: str, labour_done: Fraction, labour_left: Fraction) -> str:
    if not labour_left:
        return _("{place}: work is finished: {what}.", place=place, what=what)
    return _(
        "{place}, {what}: labour {done}, and {left} to go.",
        place=place,
        what=what,
        done=format_number(labour_done),
        left=format_number(labour_left),
    )


# A city's life


def describe_city_step(step: Step, names: Names) -> str:
    """Tell of tax, upkeep, food, growth, health, morale and drill. For any other step, return an empty string."""
    match step:
        case steps.Taxed():
            return _(
                "{city}: tax {amount}; to the treasury {sent}.",
                city=names.thing(step.city),
                amount=step.amount,
                sent=step.to_treasury,
            )
        case steps.Kept():
            return _describe_upkeep(step, names)
        case steps.Embezzled():
            return _(
                "Idle coins embezzled: {count}. The state can keep {safe} safely.",
                count=sum(step.losses.values()),
                safe=step.safe,
            )
        case steps.Ate():
            return _(
                "{city}: food eaten {food}, which is {share} of a ration.",
                city=names.thing(step.city),
                food=step.food,
                share=format_percent(step.food / (step.people or 1)),
            )
        case steps.Starved():
            return _("{city}: dead of hunger: {count}.", city=names.thing(step.city), count=step.amount)
        case steps.Grew():
            return f"{names.thing(step.city)}: {names.goods({PEOPLE: step.amount}, signed=True)}."
        case steps.Fared():
            measure = _("health") if step.what == "health" else _("morale")
            old_value = step.terms[0]
            return f"{names.thing(step.city)}: {measure} {format_number(old_value)} → {format_number(step.value)}."
        case steps.Drilled():
            return _("Units and ships that gain experience: {count}.", count=step.count)
    return ""


def upkeep_name(upkeep_class: str) -> str:
    """Return what one class of upkeep is paid for."""
    return {
        "service": _("troops and crews"),
        "buildings": _("buildings"),
        "stores": _("stores"),
        "spies": _("spies"),
    }[upkeep_class]


def _describe_upkeep(step: steps.Kept, names: Names) -> str:
    payer = names.thing(step.city) if step.city else _("Treasury")
    goods = names.goods(step.goods)
    sentence = _("{city}, upkeep of {what}: {goods}.", city=payer, what=upkeep_name(step.what), goods=goods)
    if step.unpaid:
        sentence += " " + _("Unpaid, and so lost: {lost} of {count}.", lost=step.unpaid, count=step.count)
    return sentence

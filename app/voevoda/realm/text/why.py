"""Shows how a step's figures came about: each formula, and the same with its numbers put in."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import NamedTuple

from voevoda.base.language import _
from voevoda.realm.rules.combat.battle import attack_of
from voevoda.realm.rules.economy.accounts import PEOPLE, holdings
from voevoda.realm.rules.model import formulas, steps
from voevoda.realm.rules.model.rules import COINS, FOOD
from voevoda.realm.rules.model.steps import Battle, Bout, Step
from voevoda.realm.text.battles import fighter_name
from voevoda.realm.text.names import Names, format_number, format_percent

_TERMS_OF_MORALE_IN_PEACE = 4


class Working(NamedTuple):
    """One line of a calculation."""

    formula: str  # in words
    numbers: str


def explain_step(step: Step, names: Names, bout: Bout | None = None) -> Iterator[Working]:
    """Yield the calculations behind a step, or behind one bout of a battle.

    The names must be those of the game just after the step, since some figures are read from it.
    """
    match step:
        case steps.Moved():
            yield _explain_move(step, names)
        case steps.Begun():
            yield Working(_("labour × the cell's defence"), _product_with_result(*step.terms))
        case steps.Built() | steps.Improved():
            yield _explain_construction(step)
        case steps.Produced():
            yield from _explain_output(step, names)
        case steps.Sold():
            yield _explain_sale(step)
        case steps.Scored():
            yield _explain_score(step)
        case steps.Spied():
            yield from _explain_mission(step, names)
        case steps.Sacked():
            yield from _explain_sack(step, names)
        case Battle():
            yield from _explain_battle(step, bout, names)
        case _:
            yield from _explain_city_life(step, names)


def _explain_city_life(step: Step, names: Names) -> Iterator[Working]:
    match step:
        case steps.Taxed():
            yield from _explain_tax(step, names)
        case steps.Kept():
            yield from _explain_upkeep(step, names)
        case steps.Embezzled():
            yield _explain_embezzling(step, names)
        case steps.Ate():
            yield from _explain_meal(step, names)
        case steps.Starved():
            yield _explain_hunger(step)
        case steps.Grew():
            yield _explain_growth(step)
        case steps.Fared():
            yield _explain_health_or_morale(step, names)


def _product(*factors: Fraction | int) -> str:
    return " × ".join(map(format_number, factors))


def _product_with_result(*factors: Fraction | int) -> str:
    return f"{_product(*factors)} = {format_number(prod(factors))}"


# The economy


def _explain_construction(step: steps.Built | steps.Improved) -> Working:
    labour_before = step.left + step.labour
    numbers = f"{format_number(labour_before)} − {format_number(step.labour)} = {format_number(step.left)}"
    return Working(_("labour to go − labour done"), numbers)


def _explain_output(step: steps.Produced, names: Names) -> Iterator[Working]:
    factors = [_("efficiency"), _("workers")]
    if step.sector != "science":
        factors.append(_("morale"))
    factors.append(_("the zone's power"))
    yield Working(" × ".join(factors), _product_with_result(*step.terms))
    if step.sector == "industry":
        total = prod(step.terms)
        labour = names.rules.items[step.product].labour
        yield Working(
            _("that ÷ the item's labour"),
            f"{format_number(total)} ÷ {labour} = {format_number(Fraction(total) / labour)}",
        )
    yield Working(_("with what was carried over, as far as inputs last"), str(step.amount))


def _explain_sale(step: steps.Sold) -> Working:
    count = sum(step.goods.values())
    bid = Fraction(step.paid, count)
    return Working(_("the bid × the count, rounded up"), f"{_product(bid, count)} = {step.paid}")


def _explain_tax(step: steps.Taxed, names: Names) -> Iterator[Working]:
    due = step.amount + step.unpaid
    tax_yield = names.rules.cities.tax_yield
    base = _product(step.people) if tax_yield == 1 else _product(step.people, tax_yield)
    yield Working(_("residents × tax rate"), f"{base} × {step.rate}% = {due}")
    if step.unpaid:
        yield Working(_("less what is not paid at this morale"), f"{due} − {step.unpaid} = {step.amount}")
    if city := names.view.world.cities.get(step.city):
        numbers = f"({step.amount} + {step.finance}) × {city.share}% = {step.to_treasury}"
        yield Working(_("(tax + finance) × the treasury's share"), numbers)


def _explain_upkeep(step: steps.Kept, names: Names) -> Iterator[Working]:
    upkeep = names.rules.upkeep
    rates_by_class: dict[str, dict[str, Fraction | int]] = {
        "service": {COINS: upkeep.coins_a_person, FOOD: upkeep.food_a_person},
        "buildings": {COINS: upkeep.coins_a_building},
        "stores": {COINS: Fraction(1, upkeep.items_a_coin)},
        "spies": {COINS: names.rules.spies.upkeep},
    }
    for item, rate in rates_by_class[step.what].items():
        numbers = f"{_product(step.count, rate)} = {int(step.count * rate)}"
        yield Working(f"{names.item(item)}: {_('count × rate')}", numbers)


def _explain_embezzling(step: steps.Embezzled, names: Names) -> Working:
    numbers = f"({step.hoard} − {step.safe}) × {names.rules.upkeep.embezzled}% → {sum(step.losses.values())}"
    return Working(_("(all coins − safe coins) × the share that is embezzled"), numbers)


def _explain_meal(step: steps.Ate, names: Names) -> Iterator[Working]:
    if city := names.view.world.cities.get(step.city):
        numbers = f"{_product(step.people, city.ration)} → {step.food}"
        yield Working(_("residents × ration, as far as the stores last"), numbers)


def _explain_hunger(step: steps.Starved) -> Working:
    numbers = f"{step.people} × {format_number(100 * step.toll)}% = {step.amount}"
    return Working(_("residents × the share that dies on so little food"), numbers)


def _explain_growth(step: steps.Grew) -> Working:
    health = f"({format_number(step.health)}% − {formulas.STEADY_HEALTH}%)"
    numbers = f"{_product(formulas.FERTILITY, step.people)} × {health} = {step.amount}"
    return Working(_("0.22 × residents × (health − 45%)"), numbers)


def _explain_health_or_morale(step: steps.Fared, names: Names) -> Working:
    formula = _("old + by food + buildings") if step.what == "health" else _("old + by tax + buildings − a rise in tax")
    old_value, *changes = step.terms
    if len(step.terms) > _TERMS_OF_MORALE_IN_PEACE:
        formula = _("old + by tax + buildings − a rise in tax − war")
    signed_changes = []
    for change in changes:
        sign = "−" if change < 0 else "+"
        signed_changes.append(f"{sign} {format_number(abs(change))}")
    numbers = f"{format_number(old_value)} {' '.join(signed_changes)} → {format_number(step.value)}"
    return Working(f"{formula}, 0–{names.rules.cities.most_points}", numbers)


def _explain_score(step: steps.Scored) -> Working:
    numbers = f"{step.people} ÷ 100 + {step.money} ÷ 100 + 3 × {step.technologies} = {format_number(step.score)}"
    return Working(_("people ÷ 100 + money ÷ 100 + 3 × technologies"), numbers)


# Forces and spies


def _explain_move(step: steps.Moved, names: Names) -> Working:
    cost, speed = step.terms
    ticks = formulas.step_time(names.rules, cost, speed)
    numbers = f"{formulas.TICKS} × {format_number(cost)} ÷ {format_number(speed)} → {ticks}"
    return Working(_("ticks for the step: 20 × cost ÷ speed"), numbers)


def _explain_mission(step: steps.Spied, names: Names) -> Iterator[Working]:
    spy_rules = names.rules.spies
    formula = _(
        "success, if no guard sees it: {base}% + experience ÷ {divisor}",
        base=spy_rules.success,
        divisor=spy_rules.xp_a_percent,
    )
    yield Working(formula, format_percent(step.chance))
    detection = spy_rules.detected_after_success if step.success else spy_rules.detected_after_failure
    yield Working(_("detected"), f"{detection}%")


def _explain_sack(step: steps.Sacked, names: Names) -> Iterator[Working]:
    city = names.view.world.cities.get(step.city)
    if city is None:
        return
    by_event = names.rules.losses
    losses = {"capture": by_event.capture, "pillage": by_event.pillage, "destroy": by_event.destroy}[step.event]
    remaining = holdings(city)
    for key, lost in ({PEOPLE: step.people} | step.goods).items():
        share = {PEOPLE: losses.people, COINS: losses.money}.get(key, losses.goods)
        amount_before = remaining.get(key, 0) + lost
        yield Working(names.item(key), f"{amount_before} × {share}% = {lost}")
    buildings_before = len(names.survey.buildings_in(city)) + len(step.buildings)
    yield Working(_("Buildings").lower(), f"{buildings_before} × {losses.buildings}% = {len(step.buildings)}")


# Battles


def _explain_battle(battle: Battle, bout: Bout | None, names: Names) -> Iterator[Working]:
    """Explain one bout, or with none every fighter's defence."""
    if bout is None:
        for index in range(len(battle.fighters)):
            yield _explain_defence(battle, index, names)
    elif bout.target < 0:
        yield from _explain_manoeuvre(battle, bout, names)
    else:
        in_melee = bout.act == "strike"
        yield _explain_blow(battle, bout.fighter, bout.target, names, in_melee=in_melee)
        if in_melee:
            yield _explain_blow(battle, bout.target, bout.fighter, names, in_melee=True)  # the counterblow
        for index in sorted({bout.fighter, bout.target}):
            yield _explain_defence(battle, index, names)


def _explain_manoeuvre(battle: Battle, bout: Bout, names: Names) -> Iterator[Working]:
    """Explain how far a fighter moves, and which way its morale sends it."""
    battle_rules = names.rules.battle
    fighter = battle.fighters[bout.fighter]
    terrain = names.rules.terrains[battle.terrain]
    cost = (terrain.sailing or 1) if fighter.hull else terrain.cost
    speed = fighter.pace * battle_rules.pace_divisor * cost
    numbers = f"{format_number(speed)} ÷ ({_product(battle_rules.pace_divisor, cost)}) = {format_number(fighter.pace)}"
    yield Working(_("cells a move: speed ÷ (2 × cost)"), numbers)
    thresholds = battle_rules.advance_thresholds if fighter.tactic == "advance" else battle_rules.other_thresholds
    moves_from, retreats_below = thresholds
    formula = _("morale; it moves from the first threshold, and retreats below the second")
    yield Working(formula, f"{bout.morale}; {moves_from}, {retreats_below}")


def _explain_blow(battle: Battle, striker: int, target: int, names: Names, *, in_melee: bool) -> Working:
    """Explain the chance that one fighter hits another."""
    rules = names.rules
    attack = attack_of(rules, battle.fighters[striker], in_melee=in_melee)
    defence = battle.fighters[target].defence
    weight = rules.battle.defence_weight
    chance = format_percent(formulas.hit_chance(rules, attack, defence))
    formula = f"{fighter_name(battle, striker)} → {fighter_name(battle, target)}: A ÷ (A + {format_number(weight)} × D)"
    return Working(
        formula, f"{format_number(attack)} ÷ ({format_number(attack)} + {_product(weight, defence)}) = {chance}"
    )


def _explain_defence(battle: Battle, index: int, names: Names) -> Working:
    """Explain a fighter's defence. The step holds only the result, so the armour's part is worked back from it."""
    fighter = battle.fighters[index]
    formula = _("(1 + armour) × level")
    factors = [names.rules.forces.factors[fighter.level - 1]]
    if fighter.defends and not fighter.hull:
        formula += " × " + _("ground × (1 + walls)")
        factors += [names.rules.terrains[battle.terrain].defence, 1 + battle.walls]
    armour_factor = fighter.defence / prod(factors)
    numbers = f"{_product(armour_factor, *factors)} = {format_number(fighter.defence)}"
    return Working(f"D, {fighter_name(battle, index)}: {formula}", numbers)

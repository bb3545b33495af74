"""A step's figures, each with its formula and its numbers, and the text of its rule."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import prod

from voevoda.base.bundled import bundled
from voevoda.base.language import _, current_language
from voevoda.realm.rules.combat.battle import attack_of
from voevoda.realm.rules.economy.accounts import PEOPLE, holdings
from voevoda.realm.rules.model import formulas, steps
from voevoda.realm.rules.model.rules import COINS
from voevoda.realm.rules.model.steps import Battle, Bout, Step
from voevoda.realm.text.battles import fighter_name
from voevoda.realm.text.names import Names, number, percent

Working = tuple[str, str]  # a formula, and the same in numbers


@cache
def _page(language: str) -> str:
    return bundled("docs", *(() if language == "en" else (language,)), "realm-rules.md").read_text(encoding="utf-8")


def rule_text(rule: str) -> list[str]:
    """The rule, and then its rulings."""
    key = re.escape(rule.removeprefix("realm."))
    found = re.findall(rf"^(?:- \*\*{key}\*\*|\| {key} \|) (.*?)(?: \|)?$", _page(current_language()), re.MULTILINE)
    return [re.sub("[*`]", "", text) for text in found]


def _times(*terms: Fraction | int) -> str:
    return " × ".join(map(number, terms))


def _of_output(step: steps.Produced, names: Names) -> Iterator[Working]:
    words = [_("efficiency"), _("workers"), *[_("morale")] * (step.sector != "science"), _("the zone's power")]
    yield " × ".join(words), f"{_times(*step.terms)} = {number(total := prod(step.terms))}"
    if step.sector == "industry":
        labour = names.rules.items[step.product].labour
        yield _("that ÷ the item's labour"), f"{number(total)} ÷ {labour} = {number(Fraction(total) / labour)}"
    yield _("with what was carried over, as far as inputs last"), str(step.amount)


def _of_upkeep(step: steps.Kept, names: Names) -> Iterator[Working]:
    upkeep, count = names.rules.upkeep, step.count
    rates: dict[str, list[tuple[str, Fraction | int]]] = {
        "service": [("coins", upkeep.coins_a_person), ("food", upkeep.food_a_person)],
        "buildings": [("coins", upkeep.coins_a_building)],
        "stores": [("coins", Fraction(1, upkeep.items_a_coin))],
        "spies": [("coins", names.rules.spies.upkeep)],
    }
    for item, rate in rates[step.what]:
        yield f"{names.item(item)}: {_('count × rate')}", f"{_times(count, rate)} = {int(count * rate)}"


def _of_living(step: Step, names: Names) -> Iterator[Working]:
    city = names.view.world.cities.get(getattr(step, "city", ""))
    match step:
        case steps.Taxed():
            scale = [one] if (one := names.rules.cities.tax_yield) != 1 else []
            yield _("residents × tax rate"), f"{_times(step.people, *scale)} × {step.rate}% = {step.amount}"
            if city:
                yield (
                    _("(tax + finance) × the treasury's share"),
                    f"({step.amount} + {step.finance}) × {city.share}% = {step.to_treasury}",
                )
        case steps.Ate() if city:
            yield (
                _("residents × ration, as far as the stores last"),
                f"{_times(step.people, city.ration)} → {step.food}",
            )
        case steps.Grew():
            health = f"({number(step.health)}% − {formulas.STEADY_HEALTH}%)"
            yield (
                _("0.22 × residents × (health − 45%)"),
                f"{_times(formulas.FERTILITY, step.people)} × {health} = {step.amount}",
            )
        case steps.Fared():
            formula = (
                _("old + by food + buildings")
                if step.what == "health"
                else _("old + by tax + buildings − a rise in tax")
            )
            terms = " ".join(f"{'−' if one < 0 else '+'} {number(abs(one))}" for one in step.terms[1:])
            yield (
                f"{formula}, 0–{names.rules.cities.most_points}",
                f"{number(step.terms[0])} {terms} → {number(step.value)}",
            )
        case steps.Scored():
            numbers = f"{step.people} ÷ 100 + {step.money} ÷ 100 + 3 × {step.technologies} = {number(step.score)}"
            yield _("people ÷ 100 + money ÷ 100 + 3 × technologies"), numbers
        case steps.Kept():
            yield from _of_upkeep(step, names)
        case steps.Produced():
            yield from _of_output(step, names)


def _of_blow(battle: Battle, one: int, other: int, names: Names, *, in_melee: bool) -> Working:
    rules, striker, target = names.rules, battle.fighters[one], battle.fighters[other]
    attack, weight = attack_of(rules, striker, in_melee=in_melee), rules.battle.defence_weight
    chance = percent(formulas.hit_chance(rules, attack, target.defence))
    formula = f"{fighter_name(battle, one)} → {fighter_name(battle, other)}: A ÷ (A + {number(weight)} × D)"
    return formula, f"{number(attack)} ÷ ({number(attack)} + {_times(weight, target.defence)}) = {chance}"


def _of_battle(battle: Battle, bout: Bout | None, names: Names) -> Iterator[Working]:
    if bout and bout.target < 0:
        rules, one = names.rules.battle, battle.fighters[bout.fighter]
        ground = names.rules.terrains[battle.terrain]
        cost = (ground.sailing or 1) if one.hull else ground.cost
        speed = number(one.pace * rules.pace_divisor * cost)
        yield (
            _("cells a move: speed ÷ (2 × cost)"),
            f"{speed} ÷ ({_times(rules.pace_divisor, cost)}) = {number(one.pace)}",
        )
        fight, resign = rules.advance_thresholds if one.tactic == "advance" else rules.other_thresholds
        yield (
            _("morale; it moves from the first threshold, and retreats below the second"),
            f"{bout.morale}; {fight}, {resign}",
        )
        return
    if bout:
        yield _of_blow(battle, bout.fighter, bout.target, names, in_melee=bout.act == "strike")
        yield from [_of_blow(battle, bout.target, bout.fighter, names, in_melee=True)] * (bout.act == "strike")
    for index, one in enumerate(battle.fighters):
        if bout is None or index in (bout.fighter, bout.target):
            factor, is_covered = names.rules.forces.factors[one.level - 1], one.defends and not one.hull
            cover = [names.rules.terrains[battle.terrain].defence, 1 + battle.walls] * is_covered
            formula = _("(1 + armour) × level") + f" × {_('ground × (1 + walls)')}" * is_covered
            terms = _times(one.defence / factor / prod(cover), factor, *cover)
            yield f"D, {fighter_name(battle, index)}: {formula}", f"{terms} = {number(one.defence)}"


def workings(step: Step, names: Names, bout: Bout | None = None) -> Iterator[Working]:
    """The names are of the game just after the step."""
    match step:
        case steps.Moved():
            cost, speed = step.terms
            numbers = (
                f"{formulas.TICKS} × {number(cost)} ÷ {number(speed)} → {formulas.step_time(names.rules, cost, speed)}"
            )
            yield _("ticks for the step: 20 × cost ÷ speed"), numbers
        case steps.Begun():
            yield _("labour × the cell's defence"), f"{_times(*step.terms)} = {number(prod(step.terms))}"
        case steps.Built() | steps.Improved():
            yield (
                _("labour to go − labour done"),
                f"{number(step.left + step.labour)} − {number(step.labour)} = {number(step.left)}",
            )
        case steps.Spied():
            spies = names.rules.spies
            formula = _(
                "success, if no guard sees it: {base}% + experience ÷ {divisor}",
                base=spies.success,
                divisor=spies.xp_a_percent,
            )
            yield formula, percent(step.chance)
            yield _("detected"), f"{spies.detected_after_success if step.success else spies.detected_after_failure}%"
        case steps.Sacked() if city := names.view.world.cities.get(step.city):
            losses, left = getattr(names.rules.losses, step.event), holdings(city)
            for key, lost in ({PEOPLE: step.people} | step.goods).items():
                share = {PEOPLE: losses.people, COINS: losses.money}.get(key, losses.goods)
                yield names.item(key), f"{left.get(key, 0) + lost} × {share}% = {lost}"
            standing = len(names.survey.buildings_in(city)) + len(step.buildings)
            yield _("Buildings").lower(), f"{standing} × {losses.buildings}% = {len(step.buildings)}"
        case steps.Sold():
            count = sum(step.goods.values())
            yield _("the bid × the count, rounded up"), f"{_times(Fraction(step.paid, count), count)} = {step.paid}"
        case Battle():
            yield from _of_battle(step, bout, names)
        case _:
            yield from _of_living(step, names)

"""A city's fall, and the army orders (R9.5, R14.3, R14.4)."""

from typing import Any

from voevoda.realm.rules.combat.losses import after_fall, erase_city, pull_down, rehome
from voevoda.realm.rules.economy.knowledge import learn
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import in_points
from voevoda.realm.rules.model.rules import COINS
from voevoda.realm.rules.model.world import City, Force
from voevoda.realm.rules.turn.run import Run


def capture(run: Run, city: City, army: Force) -> None:
    former, captor = city.owner, run.world.states[army.owner]
    technologies = dict.fromkeys(run.type_of(one).technology for one in run.standing_in(city))
    for building in run.buildings_in(city):
        if run.type_of(building).sector == "palace" and (run.rules.battle.palaces_fall or run.capital_of(army.owner)):
            pull_down(run, building)
    run.set(city, owner=army.owner, subjects={})
    for caravan in (one for one in run.world.caravans.values() if one.bound_for == city.code):
        run.set(caravan, bound_for="")
    run.captors[city.code] = army.code
    run.tell("R14.3", steps.Captured(city.code, city.name, city.at, former, army.owner), former, army.owner)
    for technology in (one for one in technologies if not run.knows(army.owner, one)):
        learn(run, captor, technology, "R14.3", "captured")
    _sack(run, city, "capture")
    if army.order == "pillage":
        _sack(run, city, "pillage")
    after_fall(run, former)
    rehome(run, army.owner)


def _sack(run: Run, city: City, event: Any) -> None:
    losses, buildings = getattr(run.rules.losses, event), sorted(run.buildings_in(city), key=lambda one: one.code)
    ruined = run.dice(event, run.tick, city.code).sample(buildings, len(buildings) * losses.buildings // 100)
    goods = {
        key: amount * (losses.money if key == COINS else losses.goods) // 100 for key, amount in city.goods.items()
    }
    people, captor = city.people * losses.people // 100, run.world.states[city.owner]
    for building in ruined:
        pull_down(run, building)
    run.settle(city, -people)
    run.stock(city, goods, -1)
    run.set(city, morale=in_points(run.rules, city.morale - losses.morale))
    booty = goods.get(COINS, 0) if event == "pillage" and run.capital_of(city.owner) else 0
    run.set(captor, treasury=captor.treasury + booty)
    lost = {key: amount for key, amount in goods.items() if amount}
    run.tell(
        "R14.4", steps.Sacked(city.code, event, people, tuple(one.kind for one in ruined), lost, booty), city.owner
    )


def follow_army_orders(run: Run) -> None:
    """DESTROY razes only a city that this very army has taken in this turn."""
    for army in [one for one in run.world.forces.values() if one.order == "destroy" and run.fighters_of(one)]:
        if city := run.city_at(army.at):
            if run.captors.get(city.code) == army.code and city.owner == army.owner:
                _sack(run, city, "destroy")
                if city.people < run.rules.cities.least_residents:
                    erase_city(run, city, "R14.3", "razed")
        elif there := run.improvements_at(army.at):
            wrecked = there[place := run.dice("destroy", army.code).below(len(there))]
            run.set(run.plot(army.at), improvements=there[:place] + there[place + 1 :])
            run.tell("R9.5", steps.Wrecked(army.code, army.at, wrecked), army.owner)

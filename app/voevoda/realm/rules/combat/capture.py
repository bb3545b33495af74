"""A city's fall, and the army orders PILLAGE and DESTROY (R9.5, R14.3, R14.4)."""

from voevoda.realm.rules.combat.losses import erase_city, pull_down, rehome, settle_loss_of_city
from voevoda.realm.rules.economy.knowledge import learn
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.formulas import in_points
from voevoda.realm.rules.model.goods import without_zeros
from voevoda.realm.rules.model.rules import COINS, Losses
from voevoda.realm.rules.model.world import City, Force
from voevoda.realm.rules.turn.in_progress import TurnInProgress


def capture(turn: TurnInProgress, city: City, army: Force) -> None:
    """Give a city to the state of the army that has taken it, with its technologies and its losses (R14.3)."""
    former_owner = city.owner
    captor = turn.world.states[army.owner]
    technologies = dict.fromkeys(turn.type_of(building).technology for building in turn.finished_buildings_in(city))
    for building in turn.buildings_in(city):
        is_palace = turn.type_of(building).sector == "palace"
        # Whatever the rules say, no state has two Palaces.
        if is_palace and (turn.rules.battle.palaces_fall or turn.capital_of(captor.code)):
            pull_down(turn, building)
    turn.update(city, owner=captor.code, subjects={})
    for caravan in turn.world.caravans.values():
        if caravan.bound_for == city.code:
            turn.update(caravan, bound_for="")
    turn.captors[city.code] = army.code
    step = steps.Captured(city.code, city.name, city.at, former_owner, captor.code)
    turn.record_step("R14.3", step, former_owner, captor.code)

    for technology in technologies:
        if not turn.knows(captor.code, technology):
            learn(turn, captor, technology, "R14.3", "captured")
    _sack(turn, city, "capture", turn.rules.losses.capture)
    if army.order == "pillage":
        _sack(turn, city, "pillage", turn.rules.losses.pillage)
    settle_loss_of_city(turn, former_owner)
    rehome(turn, captor.code)


def _sack(turn: TurnInProgress, city: City, event: steps.SackEvent, losses: Losses) -> None:
    """Take its losses from a city that is already its captor's. Pillaged coins go to the treasury (R14.4)."""
    buildings = sorted(turn.buildings_in(city), key=lambda building: building.code)
    ruined = turn.dice(event, turn.tick, city.code).sample(buildings, len(buildings) * losses.buildings // 100)
    people = city.people * losses.people // 100
    goods = {}
    for key, amount in city.goods.items():
        percent = losses.money if key == COINS else losses.goods
        goods[key] = amount * percent // 100

    for building in ruined:
        pull_down(turn, building)
    turn.change_residents(city, -people)
    turn.take_goods(city, goods)
    turn.update(city, morale=in_points(turn.rules, city.morale - losses.morale))
    captor = turn.world.states[city.owner]
    booty = goods.get(COINS, 0) if event == "pillage" and turn.capital_of(captor.code) else 0
    turn.update(captor, treasury=captor.treasury + booty)
    kinds = tuple(building.kind for building in ruined)
    turn.record_step("R14.4", steps.Sacked(city.code, event, people, kinds, without_zeros(goods), booty), captor.code)


def follow_army_orders(turn: TurnInProgress) -> None:
    """Let each armed army with the order DESTROY act where its movement has ended (R9.5)."""
    armies = [force for force in turn.world.forces.values() if force.order == "destroy" and turn.fighters_of(force)]
    for army in armies:
        if city := turn.city_at(army.at):
            _raze_if_just_taken(turn, city, army)
        else:
            _wreck_improvement(turn, army)


def _raze_if_just_taken(turn: TurnInProgress, city: City, army: Force) -> None:
    """Destroy a city only if this very army has taken it in this turn (R14.3)."""
    if turn.captors.get(city.code) == army.code and city.owner == army.owner:
        _sack(turn, city, "destroy", turn.rules.losses.destroy)
        if city.people < turn.rules.cities.least_residents:
            erase_city(turn, city, "R14.3", "razed")


def _wreck_improvement(turn: TurnInProgress, army: Force) -> None:
    improvements = list(turn.improvements_at(army.at))
    if not improvements:
        return
    wrecked = improvements.pop(turn.dice("destroy", army.code).below(len(improvements)))
    turn.update(turn.ensure_plot(army.at), improvements=tuple(improvements))
    turn.record_step("R9.5", steps.Wrecked(army.code, army.at, wrecked), army.owner)

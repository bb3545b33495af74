"""An attack on a cell, and what comes of it on the map (R13.1, R13.8, R13.9, R14.3, R15.4)."""

from voevoda.realm.rules.combat.capture import capture
from voevoda.realm.rules.combat.engagement import fight
from voevoda.realm.rules.combat.losses import drop_if_empty, lose
from voevoda.realm.rules.model import steps
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rulings import Winner
from voevoda.realm.rules.model.world import Caravan, City, Force, Ship
from voevoda.realm.rules.turn.in_progress import TurnInProgress
from voevoda.realm.rules.turn.passage import barrier


def foes_at(turn: TurnInProgress, force: Force, cell: Cell) -> list[Force]:
    """Return the enemy forces in a cell that a force could fight: armies for an army, and fleets for a fleet."""
    return [
        other
        for other in turn.forces_at(cell)
        if other.is_fleet == force.is_fleet and turn.at_war(force.owner, other.owner)
    ]


def attack(turn: TurnInProgress, force: Force, at: Cell) -> None:
    """Fight all the enemies in a cell together. If the force wins, it enters and takes any enemy city there."""
    foes = sorted(foes_at(turn, force, at), key=lambda foe: foe.code)
    city = turn.city_at(at)
    if city and (force.is_fleet or not turn.at_war(force.owner, city.owner)):
        city = None
    if _fight_out(turn, force, foes, at, city) == "attacker":
        _advance(turn, force, foes, at, city)


def attack_neighbours(turn: TurnInProgress, force: Force, enemies: list[Force]) -> None:
    """Let an armed force fight the enemies that it has come next to, cell by cell, for as long as it wins (R9.3).

    The cells on its route come first, and the rest go by lot. It enters none of them, and a winner keeps its route.
    """
    route = force.route
    cells = {enemy.at for enemy in enemies}
    for at in sorted(cells, key=lambda cell: (cell not in route, turn.lot("enemies", turn.tick, force.code, cell))):
        if not turn.fighters_of(force) or barrier(turn, force.owner, at, sails=force.is_fleet) != "enemy":
            continue
        foes = sorted(foes_at(turn, force, at), key=lambda foe: foe.code)
        if _fight_out(turn, force, foes, at, city=None) != "attacker":
            return
        turn.update(force, route=route)
        for beaten in foes:
            if turn.exists(beaten):
                _withdraw(turn, beaten, victor=force.owner)


def _fight_out(turn: TurnInProgress, force: Force, foes: list[Force], at: Cell, city: City | None) -> Winner:
    """End both sides' routes, fight the battle, and strip the side that is beaten."""
    for involved in (force, *foes):
        turn.update(involved, route=())
    winner = fight(turn, force, foes, at, city)
    if winner == "defender":
        _strip_the_beaten(turn, [force], winners=foes, militia_owner=city.owner if city else "")
    elif winner == "attacker":
        _strip_the_beaten(turn, foes, winners=[force])
    return winner


def _advance(turn: TurnInProgress, force: Force, foes: list[Force], at: Cell, city: City | None) -> None:
    expelled = list(foes)
    if city:
        # The enemy's fleets have not fought, but they lose their port.
        expelled += [other for other in turn.forces_at(at) if other.is_fleet and turn.at_war(force.owner, other.owner)]
    for beaten in expelled:
        if turn.exists(beaten):
            _withdraw(turn, beaten, victor=force.owner)
    turn.place_force(force, at)
    turn.look_from(force)
    turn.record_step("R13.8", steps.Advanced(force.code, at), force.owner)
    if city:
        capture(turn, city, force)


def _strip_the_beaten(turn: TurnInProgress, beaten: list[Force], winners: list[Force], militia_owner: str = "") -> None:
    """Take from the beaten side its caravans, its transports, and the civilians that it has left without an escort."""
    beaten = [force for force in beaten if turn.exists(force)]
    captor = next((force for force in winners if turn.exists(force)), None)
    witnesses = [force.owner for force in winners]
    is_escorted = any(map(turn.fighters_of, beaten))
    members = [member for force in beaten for member in turn.members_of(force)]
    for member in members:
        if isinstance(member, Caravan):
            if captor is None and militia_owner:
                # A city's militia has won alone, and is no army that a caravan could join.
                captor = turn.new_force(militia_owner, turn.place_of(member), member.code)
            if captor is None:
                lose(turn, member, "R15.4", "perished")
            else:
                _seize(turn, member, captor)
        elif isinstance(member, Ship) and not member.weapon:
            lose(turn, member, "R13.9", "sunk", *witnesses)
        elif not is_escorted:
            lose(turn, member, "R13.8", "perished", *witnesses)


def _seize(turn: TurnInProgress, caravan: Caravan, captor: Force) -> None:
    former_owner = caravan.owner
    former_army = turn.world.forces[caravan.force]
    turn.update(caravan, owner=captor.owner, force=captor.code, bound_for="")
    drop_if_empty(turn, former_army)
    step = steps.Seized(caravan.code, former_army.at, former_owner, captor.owner, caravan.goods)
    turn.record_step("R15.4", step, former_owner, captor.owner)


def _withdraw(turn: TurnInProgress, force: Force, victor: str) -> None:
    """Move a beaten force to a neighbouring cell, chosen by chance. With nowhere to go, it perishes (R13.8)."""
    refuges = [cell for cell in turn.planet.neighbours(force.at) if _is_refuge(turn, cell, force, victor)]
    if not refuges:
        for member in turn.members_of(force):
            lose(turn, member, "R13.8", "sunk" if force.is_fleet else "perished", victor)
        return
    refuge = turn.dice("withdrawal", turn.tick, force.code).pick(refuges)
    turn.place_force(force, refuge)
    turn.update(force, route=())
    turn.look_from(force)
    turn.record_step("R13.8", steps.Withdrew(force.code, refuge), force.owner)


def _is_refuge(turn: TurnInProgress, cell: Cell, force: Force, victor: str) -> bool:
    if not turn.step_cost(cell, force.owner, sails=force.is_fleet) or barrier(
        turn, force.owner, cell, sails=force.is_fleet
    ):
        return False
    return not any(other.owner == victor and other.is_fleet == force.is_fleet for other in turn.forces_at(cell))


def assault_occupied_cities(turn: TurnInProgress) -> None:
    """Let each armed army that ends the movement in an enemy's city, as a former ally's may, assault it (R14.3)."""
    for force in sorted(turn.world.forces.values(), key=lambda force: force.code):
        if force.is_fleet or not turn.exists(force):
            continue
        city = turn.city_at(force.at)
        if city and turn.at_war(force.owner, city.owner) and turn.fighters_of(force):
            attack(turn, force, force.at)


def catch_caravans(turn: TurnInProgress) -> None:
    """Seize the unescorted caravans that end the movement in an enemy's city, or with its armed army (R15.4)."""
    convoys = sorted(filter(turn.has_only_caravans, turn.world.forces.values()), key=lambda force: force.code)
    for convoy in convoys:
        holders = [army.owner for army in turn.forces_at(convoy.at) if not army.is_fleet and turn.fighters_of(army)]
        if convoy.owner in holders:
            continue
        if city := turn.city_at(convoy.at):
            holders.insert(0, city.owner)
        if enemy := next((holder for holder in holders if turn.at_war(convoy.owner, holder)), None):
            captor = turn.new_force(enemy, convoy.at, convoy.code)
            for caravan in turn.caravans_in(convoy):
                _seize(turn, caravan, captor)

"""A battle in words: its outcome, its fighters, and each activation."""

from voevoda.base.language import _
from voevoda.documents.model import Table
from voevoda.realm.rules.model.rulings import Winner
from voevoda.realm.rules.model.steps import Battle, Bout, Fighter
from voevoda.realm.text.names import Names, cell, level_name, number


def winner_name(winner: Winner) -> str:
    return {"attacker": _("The attacker wins."), "defender": _("The defender wins."), "nobody": _("A draw.")}[winner]


def battle_title(battle: Battle, names: Names) -> str:
    if battle.city:
        return _("Assault on {city}", city=names.thing(battle.city))
    return (
        _("Sea battle at {cell}", cell=cell(battle.at))
        if battle.at_sea
        else _("Battle at {cell}", cell=cell(battle.at))
    )


def _side(battle: Battle, names: Names, *, defends: bool) -> str:
    side = [one for one in battle.fighters if one.defends == defends]
    owners = ", ".join(map(names.state, dict.fromkeys(one.owner for one in side)))
    return (
        f"{owners}, {sum(one.strength for one in side)} → {sum(one.left for one in side)}"
        if side
        else _("nobody armed")
    )


def tell_battle(battle: Battle, names: Names) -> str:
    sides = _(
        "Attacking: {one}. Defending: {other}.",
        one=_side(battle, names, defends=False),
        other=_side(battle, names, defends=True),
    )
    return f"{battle_title(battle, names)}. {sides} {winner_name(battle.winner)}"


def tell_ground(battle: Battle, names: Names) -> str:
    told = _("Tick {tick}. Ground: {terrain}.", tick=battle.tick, terrain=names.ground(battle.terrain))
    return f"{told} {_('Walls: {defence}.', defence=number(battle.walls))}" if battle.city else told


def fighter_name(battle: Battle, index: int) -> str:
    militia = sum(not one.code for one in battle.fighters[: index + 1])
    return battle.fighters[index].code or _("militia {number}", number=militia)


def arms_of(fighter: Fighter, names: Names) -> str:
    items = filter(None, (fighter.hull, fighter.weapon, fighter.armour))
    return ", ".join([*map(names.item, items), level_name(fighter.level)])


def fighters_table(battle: Battle, names: Names) -> Table:
    rows = [
        (
            fighter_name(battle, index),
            f"{names.state(one.owner)}, {_('defends') if one.defends else _('attacks')}",
            arms_of(one, names),
            f"{one.strength} → {one.left}" + f", {_('fled')}" * one.fled,
        )
        for index, one in enumerate(battle.fighters)
    ]
    return Table((_("Fighter"), _("Side"), _("Arms"), _("Strength")), (17, 33, 30, 20), rows)


def tell_bout(battle: Battle, bout: Bout) -> str:
    who = fighter_name(battle, bout.fighter)
    if bout.act == "shoot":
        return _(
            "{who} shoots at {target}: {hits} of {tries} hit.",
            who=who,
            target=fighter_name(battle, bout.target),
            hits=bout.hits,
            tries=bout.attempts,
        )
    if bout.act == "strike":
        return _(
            "{who} strikes {target}: {hits} of {tries} hit, and counterblows kill {back}.",
            who=who,
            target=fighter_name(battle, bout.target),
            hits=bout.hits,
            tries=bout.attempts,
            back=bout.counterhits,
        )
    return {
        "advance": _("{who} advances.", who=who),
        "withdraw": _("{who} steps back to keep the range.", who=who),
        "retreat": _("{who} retreats, at morale {morale}.", who=who, morale=bout.morale),
    }[bout.act]

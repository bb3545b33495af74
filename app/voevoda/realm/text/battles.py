"""A battle in words: its outcome, its fighters, and each activation."""

from voevoda.base.language import _
from voevoda.documents.model import Table
from voevoda.realm.rules.model.rulings import Winner
from voevoda.realm.rules.model.steps import Battle, Bout, Fighter
from voevoda.realm.text.names import Names, format_cell, format_number, level_name


def describe_winner(winner: Winner) -> str:
    """Return the sentence that says which side wins."""
    return {"attacker": _("The attacker wins."), "defender": _("The defender wins."), "nobody": _("A draw.")}[winner]


def battle_title(battle: Battle, names: Names) -> str:
    """Return what kind of battle it is, and where it is fought."""
    if battle.city:
        return _("Assault on {city}", city=names.thing(battle.city))
    if battle.at_sea:
        return _("Sea battle at {cell}", cell=format_cell(battle.at))
    return _("Battle at {cell}", cell=format_cell(battle.at))


def describe_battle(battle: Battle, names: Names) -> str:
    """Return a whole battle in one line: where it was, who fought, and who won."""
    attackers = [fighter for fighter in battle.fighters if not fighter.defends]
    defenders = [fighter for fighter in battle.fighters if fighter.defends]
    sides = _(
        "Attacking: {one}. Defending: {other}.",
        one=_describe_side(attackers, names),
        other=_describe_side(defenders, names),
    )
    return f"{battle_title(battle, names)}. {sides} {describe_winner(battle.winner)}"


def _describe_side(fighters: list[Fighter], names: Names) -> str:
    """Return a side's states, and its strength before and after the battle."""
    if not fighters:
        return _("nobody armed")
    owners = dict.fromkeys(fighter.owner for fighter in fighters)
    strength_before = sum(fighter.strength for fighter in fighters)
    strength_after = sum(fighter.left for fighter in fighters)
    return f"{', '.join(map(names.state, owners))}, {strength_before} → {strength_after}"


def describe_battlefield(battle: Battle, names: Names) -> str:
    """Return a battle's tick and terrain, and the walls if it is an assault."""
    text = _("Tick {tick}. Ground: {terrain}.", tick=battle.tick, terrain=names.ground(battle.terrain))
    if battle.city:
        text += " " + _("Walls: {defence}.", defence=format_number(battle.walls))
    return text


def fighter_name(battle: Battle, index: int) -> str:
    """Return a fighter's code. Militia have none, and are numbered in their order."""
    if code := battle.fighters[index].code:
        return code
    militia_so_far = [fighter for fighter in battle.fighters[: index + 1] if not fighter.code]
    return _("militia {number}", number=len(militia_so_far))


def _describe_arms(fighter: Fighter, names: Names) -> str:
    items = filter(None, (fighter.hull, fighter.weapon, fighter.armour))
    return ", ".join([*map(names.item, items), level_name(fighter.level)])


def fighters_table(battle: Battle, names: Names) -> Table:
    """Return a table of a battle's fighters, with what became of each."""
    rows = []
    for index, fighter in enumerate(battle.fighters):
        role = _("defends") if fighter.defends else _("attacks")
        side = f"{names.state(fighter.owner)}, {role}"
        strength = f"{fighter.strength} → {fighter.left}"
        if fighter.fled:
            strength += ", " + _("fled")
        rows.append((fighter_name(battle, index), side, _describe_arms(fighter, names), strength))
    columns = (_("Fighter"), _("Side"), _("Arms"), _("Strength"))
    return Table(columns, widths=(17, 33, 30, 20), rows=rows)


def describe_bout(battle: Battle, bout: Bout) -> str:
    """Return what a fighter does in one activation."""
    who = fighter_name(battle, bout.fighter)
    match bout.act:
        case "shoot":
            return _(
                "{who} shoots at {target}: {hits} of {tries} hit.",
                who=who,
                target=fighter_name(battle, bout.target),
                hits=bout.hits,
                tries=bout.attempts,
            )
        case "strike":
            return _(
                "{who} strikes {target}: {hits} of {tries} hit, and counterblows kill {back}.",
                who=who,
                target=fighter_name(battle, bout.target),
                hits=bout.hits,
                tries=bout.attempts,
                back=bout.counterhits,
            )
        case "advance":
            return _("{who} advances.", who=who)
        case "withdraw":
            return _("{who} steps back to keep the range.", who=who)
        case "retreat":
            return _("{who} retreats, at morale {morale}.", who=who, morale=bout.morale)

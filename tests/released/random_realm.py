"""Random Realm letters, which use every command and make many mistakes."""

import re

# A small letter in braces stands for the code of one of the state's own things, and {N} for a number.
COMMANDS = """
COUNTRY Green March; LEADER Olga the Wise; NAME {a} Guard; EMAIL olga@example.org; LANGUAGE RU; LANGUAGE EN; RESEND 1;
TAX {c} {N}; SHARE {c} {N}; RATION {c} 1.5; GRANT {c} {N}; STUDY {c} Worship; BUILD {c} Market {N} AS Bazaar;
BUILD {c} Farm {N}; WORK {b} {N}; MAKE {b} spear; DEMOLISH {b}; RECRUIT {c} {N} spear mail INTO {a}; RECRUIT {c} {N};
COLONISTS {c} {N} AS Settlers; REFIT {u} {N} spear; DISBAND {u}; SHIP {c} galley 20 5 ballista AS Gull; CREW {s} {N};
ARM {s} 2 ballista; REPAIR {s}; TACTIC {a} DEFENCE; TACTIC {a} ATTACK; ORDER {a} PILLAGE; MOVE {a} 2W NW;
MOVE {a} {cell}; MOVE {a} {cell}; MOVE {f} 2N; MOVE {x} {cell}; HALT {a} AT {N}; JOIN {a} INTO {a}; SPLIT {u} AS Scouts;
LOAD {u} INTO {f}; UNLOAD {f} W AS Landing; FOUND {u} AS Newtown AT 20; IMPROVE {u} road; SPY {c} AS Fox;
MISSION {x} GUARD; MISSION {x} STEAL; MISSION {x} SCOUT; CARAVAN {c} {N} wood 10 coins AS Supplies; DELIVER {k};
SELL {c} {N} wood FOR 1.5; BUY {o} {N} 2 {c}; TRADE {c} {city} 20 wood FOR 30 coins; FREIGHT {c} {c} {N} food;
ACCEPT {t}; CANCEL {t}; MAP {state}; STANCE {state} PEACE; STANCE {state} WAR; STANCE {state} ALLIANCE;
НАЛОГ {c} {N}; ИДТИ {a} 2С; RESEARCH {c} Wheel; TAX {c}; TAX {c} much; BUILD {c} Frm 10; MOVE Nobody N; what?
"""
TABLES = ("cities", "buildings", "forces", "units", "ships", "caravans", "spies", "offers", "routes")


def random_letter(dice, shown, state, password):
    """Return a state's letter for the position that `show --json` gave."""
    things = {code: thing for table in TABLES for code, thing in shown[table].items()}
    own = [code for code, thing in things.items() if thing.get("owner", state) == state]

    def fill(blank):
        match blank[1]:
            case "N":
                return str(dice.choice([0, 1, 5, 12, 20, 60, 200, 5000]))
            case "state":
                return dice.choice(list(shown["states"]))
            case "city":
                return dice.choice(list(shown["cities"]))
            case "cell":
                return "{},{}".format(*dice.choice(list(shown["cities"].values()))["at"])
        letter = blank[1].upper()
        return dice.choice([code for code in own if code.startswith(letter)] or [f"{letter}1"])

    commands = [re.sub(r"\{(\w+)\}", fill, command.strip()) for command in dice.sample(COMMANDS.split(";"), 40)]
    return "\n".join([f"REALM {shown['game']} {state} {password} {shown['turn']}", *commands, "END", ""])

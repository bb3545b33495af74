"""Crowded random War scenarios, and cards for them that are mostly sensible. All of it is text."""

import json
from itertools import combinations
from pathlib import Path

import tomli_w

# Each has its notation, and what a player names when playing it.
ABILITIES = json.loads((Path(__file__).parent / "inputs" / "abilities.json").read_text(encoding="utf-8"))
OPERATIONS = ("extra-action", "attack", "defence", "breach", "camouflage", "scout-sector", "scout-unit", "sabotage")
STRENGTHS = {"army": (1, 3), "fleet": (1, 3), "scouts": (1, 1), "engine": (0, 0), "bluff": (0, 0)}
ENTERPRISES = ("other", "other", "barracks", "shipyard", "headquarters", "armoury")
ODD_ACTIONS = ("hide", "pillage", "unload", "embark", "load", "погром", "ждать", '!"up there"', "-", "Q99")


class RandomWar:
    """One random world: its map, its scenario, and each turn's cards."""

    def __init__(self, dice, *, with_abilities=False, on_grid=False):
        self.dice = dice
        self.deck = {}
        self._played = set()
        self.map = self._grid_map() if on_grid else self._graph_map()
        self.factions = ["red", "blue", "green", "gold", "beasts"][: dice.randint(3, 5)]
        if with_abilities:
            fitting = [ability for ability in ABILITIES if on_grid or not ability["grid"]]
            self.deck = {f"a{number}": ability for number, ability in enumerate(dice.sample(fitting, 24))}

    def _graph_map(self):
        self.land = [f"A{number}" for number in range(1, self.dice.randint(5, 9))]
        self.sea = ["S1", "S2", "S3"]
        sectors = self.land + self.sea
        self.links = sorted({tuple(sorted(self.dice.sample(sectors, 2))) for _ in range(2 * len(sectors) + 2)})
        return {"land": self.land, "sea": self.sea, "links": ["-".join(link) for link in self.links]}

    def _grid_map(self):
        rows = ["..~~", *("".join(self.dice.choices(".......~#-", k=4)) for _ in range(3))]
        cells = {(x, y): sign for y, row in enumerate(reversed(rows)) for x, sign in enumerate(row) if sign in ".~"}
        codes = {(x, y): f"{'ABCD'[x]}{y + 1}" for x, y in cells}
        self.land = [codes[cell] for cell, sign in cells.items() if sign == "."]
        self.sea = [codes[cell] for cell, sign in cells.items() if sign == "~"]
        self.links = [
            (codes[a], codes[b]) for a, b in combinations(cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1
        ]
        return {"grid": "\n".join(rows), "wrap": self.dice.choice(["east-west", "both"])}

    def scenario(self):
        dice = self.dice
        stances = {
            pair: dice.choice(["war", "war", "peace", "alliance"]) for pair in combinations(self.factions[:4], 2)
        }
        units = self._units()
        scenario = {
            "title": {"en": "Random", "ru": "Случайная"},
            "map": self.map,
            "peace": [pair for pair, stance in stances.items() if stance == "peace"],
            "alliances": [pair for pair, stance in stances.items() if stance == "alliance"],
            "settings": {
                "ambush": dice.random() < 0.5,
                "bluffs_capture": dice.random() < 0.5,
                "fog": dice.choice(["open", "sight"]),
                "abilities": bool(self.deck),
            },
            "factions": {key: self._faction(key) for key in self.factions},
            "counties": {code: self._county() for code in self.land},
            "units": units,
            "cards": {
                f"K{number}": {"faction": dice.choice(self.factions), "operation": OPERATIONS[number % len(OPERATIONS)]}
                for number in range(10, 42)
            },
        }
        if self.deck:
            scenario["abilities"] = {
                key: {"name": f"Card {key}", "text": ability["text"]} for key, ability in self.deck.items()
            }
            scenario["cards"] |= {f"Q{number}": self._ability_card(units) for number in range(10, 50)}
            scenario["items"] = {f"P{number}": {"name": "Relic", "at": dice.choice(self.land)} for number in (1, 2, 3)}
            scenario["items"]["P4"] = {"name": "Banner", "bearer": dice.choice(list(units))}
        return tomli_w.dumps(scenario)

    def _faction(self, key):
        faction = {"wild": True} if key == "beasts" else {"treasury": self.dice.randint(0, 20)}
        if self.deck:
            faction["energy"] = self.dice.randint(3, 10)
        return faction

    def _county(self):
        county = {"fort": self.dice.choice([0, 0, 0, 1, 3])}
        if self.dice.random() < 0.8:
            county["holder"] = self.dice.choice(self.factions[:4])
        if self.dice.random() < 0.7:
            county["enterprises"] = {"Old Mill": self.dice.choice(ENTERPRISES)}
        return county

    def _units(self):
        dice = self.dice
        units = {}
        empty_fleets = []
        for number in range(1, 31):
            kind = dice.choice(["army"] * 4 + ["fleet"] * 3 + ["scouts", "engine", "bluff"])
            unit = {"faction": dice.choice(self.factions), "kind": kind, "strength": dice.randint(*STRENGTHS[kind])}
            if kind == "fleet":
                unit["at"] = dice.choice(self.sea)
                empty_fleets.append(f"L{number}")
            elif empty_fleets and dice.random() < 0.25:
                unit["aboard"] = empty_fleets.pop()
                unit["faction"] = units[unit["aboard"]]["faction"]
            else:
                unit["at"] = dice.choice(self.land)
                unit["hidden"] = dice.random() < 0.2
            units[f"L{number}"] = unit
        return units

    def _ability_card(self, units):
        key = self.dice.choice(list(self.deck))
        owner = self.dice.choice(list(units))
        card = {"faction": units[owner]["faction"], "operation": key}
        if self.deck[key]["automatic"] or (not self.deck[key]["form"] and self.dice.random() < 0.3):
            card["owners"] = [owner]
        if self.deck[key]["bonus"] and self.dice.random() < 0.5:
            card["bonuses"] = ["Better"]
        return card

    def cards(self, shown):
        """Return a turn's cards for the position that `show --json` gave."""
        self._played.clear()
        lines = []
        for faction in shown["factions"]:
            if self.dice.random() < 0.7:
                lines.append(f"@{faction}: {self._play(shown, faction, self.dice.choice(self.land))}")
        for code, unit in shown["units"].items():
            if self.dice.random() < 0.85:
                lines.append(f"{code}: {', '.join(self._actions(shown, unit))}")
        return "\n".join(lines) + "\n"

    def _near(self, sector):
        neighbours = [end for link in self.links if sector in link for end in link if end != sector]
        if not neighbours or self.dice.random() < 0.05:
            return self.dice.choice(self.land + self.sea)
        return self.dice.choice(neighbours)

    def _actions(self, shown, unit):
        dice = self.dice
        at = unit["at"]
        sails = unit["kind"] == "fleet"
        for _ in range(dice.choice([1, 2, 2, 3, 3, 4])):
            near = self._near(at)
            if dice.random() < (0.35 if self.deck else 0.15):
                yield self._play(shown, unit["faction"], near)
            elif dice.random() < 0.2:
                passenger = dice.choice(list(shown["units"]))
                yield dice.choice(["wait", "load", f"load {passenger}"] if sails else ["wait", "hide", "pillage"])
            elif dice.random() < 0.05:
                yield dice.choice(ODD_ACTIONS)
            elif (near in self.sea) == sails:
                at = near
                yield near
            elif sails:
                yield dice.choice([f"unload {near}", "unload", "load"])
            else:
                yield f"embark {near}"

    def _play(self, shown, faction, near):
        dice = self.dice
        cards = shown["cards"]
        own = [serial for serial, card in cards.items() if card["faction"] == faction and not card["spent"]]
        fresh = [serial for serial in own if serial not in self._played]
        if not fresh and dice.random() < 0.8:
            return "wait"
        serial = dice.choice(fresh if fresh and dice.random() < 0.92 else list(cards))
        self._played.add(serial)
        operation = cards[serial]["operation"]
        if operation in self.deck:
            return self._play_ability(shown, serial, self.deck[operation], near)
        if operation == "scout-unit":
            return f"#{serial} {dice.choice(list(shown['units']))}"
        if operation == "sabotage":
            return f"#{serial} {near} {dice.choice(['Old Mill', 'old mill', 'New Mill'])}"
        if operation in ("breach", "camouflage", "scout-sector") and dice.random() < 0.8:
            return f"#{serial} {near}"
        return f"#{serial}"

    def _play_ability(self, shown, serial, ability, near):
        dice = self.dice
        least, most = ability["price"]
        words = [f"#{serial}" if least == most else f"#{serial}={dice.randint(least, most)}"]
        if ability["item"]:
            words.append(dice.choice(list(shown["items"])))
        units = list(shown["units"])
        words += dice.sample(units, min(len(units), ability["units"]))
        words += [dice.choice([near, self._near(near)]) for _ in range(ability["sectors"])]
        if ability["enterprise"]:
            words.append("Old Mill")
        return " ".join(words)

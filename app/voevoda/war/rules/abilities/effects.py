"""Carries out the effects of one moment. What would change another's targets waits for `settle`."""

from collections import defaultdict
from collections.abc import Iterable

from voevoda.base.codes import in_code_order
from voevoda.base.language import Name, by_key, by_look, words_of
from voevoda.war.rules.abilities.spells import spells_in
from voevoda.war.rules.abilities.targeting import Aim, Casting, Sights
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Effect, EffectKind
from voevoda.war.rules.model.cards import Box, Play
from voevoda.war.rules.model.facts import Finding, SectorFinding, Spell, UnitFinding
from voevoda.war.rules.model.rulings import AskMaster, Reply, box_subject
from voevoda.war.rules.model.state import Game, Unit
from voevoda.war.rules.turn.resolution import Resolution

REPEATED: tuple[EffectKind, ...] = ("hide", "reveal", "report", "ask")  # done again as each later turn begins

_ON_PLACES: tuple[EffectKind, ...] = ("fort", "breach", "reveal", "report")

Berth = tuple[str | None, str]  # an item's bearer, and its sector


class Effects:
    def __init__(self, resolution: Resolution) -> None:
        self._resolution, self._record = resolution, resolution.record
        self._state = resolution.position.state
        self.sights = Sights(Game(resolution.board, resolution.game.rules, self._state))
        self._known = self._state.spells  # as the moment begins
        self._revealed: set[str] = set()
        # By what is moved and where to, the serials that send it there.
        self._moves: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._carries: dict[str, dict[Berth, list[str]]] = defaultdict(lambda: defaultdict(list))

    def cast(self, casting: Casting, effects: list[Effect]) -> None:
        # A list, since every effect is to be done.
        if not all([self._cast(casting, effect) for effect in effects]):  # noqa: C419
            is_plain = self._state.cards[casting.play.serial].operation in self._resolution.game.rules.operations
            self._record(steps.FoundNothing("war.O6" if is_plain else "abilities.X3", casting.box))

    def _cast(self, casting: Casting, effect: Effect) -> bool:
        """Says whether it has found what was named."""
        aim = self.sights.aim(casting, effect)
        if effect.kind == "carry":
            return self._carry(casting, effect, aim)
        if effect.kind == "idle":
            return self._idle(casting, effect, aim)
        if (effect.kind, effect.target) == ("report", "sector"):
            holders = (
                (code, county.holder if (county := self._state.counties.get(code)) else None) for code in aim.sectors
            )
            aim = Aim(
                sectors=tuple(code for code, holder in holders if self.sights.touches(effect, casting.faction, holder))
            )
        if effect.kind != "ask" and effect.target in ("unit", "sector") and not any(aim):
            return False
        if effect.kind == "move":
            return self._move(casting, effect, aim)
        if effect.kind in REPEATED:
            self.repeat(casting.box, casting.faction, casting.play, effect, aim)
        if effect.kind not in REPEATED or effect.turns > 1:
            self._lay(casting, effect, aim)
        return True

    def _lay(self, casting: Casting, effect: Effect, aim: Aim) -> None:
        resolution, box, kind = self._resolution, casting.box, effect.kind
        is_brief = effect.turns == 1 and not casting.ability.tags.automatic
        is_own = effect.target == "self" and not casting.ability.tags.multi
        if is_brief and is_own and effect.amount >= 0 and kind in ("actions", "attack", "defence"):
            if kind in ("attack", "defence"):
                self._record(steps.Boosted("war.B10", box, kind, effect.amount))
            else:
                self._record(steps.ActionsGranted("war.O2", box, effect.amount))
            return
        if is_brief and (kind, effect.target, effect.touches) == ("breach", "sector", "all"):
            for sector in aim.sectors:
                self._record(steps.Breached("war.O5", box, sector))
            return
        if kind in _ON_PLACES or effect.verb == "enter" or (kind != "actions" and effect.target == "sector"):
            aim = aim._replace(
                sectors=tuple(one for one in aim.sectors if self._is_fresh(casting, effect, "sector", one))
            )
        else:
            aim = Aim(units=tuple(unit.code for unit in self._fresh(casting, effect, aim)))
        until = self._state.turn + effect.turns - 1 + resolution.is_late(effect)
        spell = Spell(casting.faction, casting.play.serial, effect, aim.units, aim.sectors, until)
        self._record(steps.Cast("abilities.X4", box, spell))

    def _is_fresh(self, casting: Casting, effect: Effect, *subject: str) -> bool:
        """A repeat passes over whatever the card has already touched (A3)."""
        if not casting.ability.tags.multi:
            return True
        touched = self._resolution.touched.setdefault((casting.play.serial, effect.kind), {})
        return touched.setdefault(subject, casting.box) == casting.box

    def _fresh(self, casting: Casting, effect: Effect, aim: Aim) -> list[Unit]:
        units = self.sights.units_at(aim, effect, casting.faction)
        return [unit for unit in units if self._is_fresh(casting, effect, "unit", unit.code)]

    def repeat(self, box: Box, faction: str, play: Play, effect: Effect, aim: Aim) -> None:
        """One of the effects that can be done again."""
        match effect.kind:
            case "reveal":
                self._revealed.update(unit.code for unit in self.sights.units_at(aim, effect, faction) if unit.hidden)
            case "hide":
                self._hide(box, faction, effect, aim)
            case "report":
                self._report(box, faction, effect, aim)
            case _:
                self._ask(box, play, effect.text)

    def _hide(self, box: Box, faction: str, effect: Effect, aim: Aim) -> None:
        resolution = self._resolution
        parts = [(one, Aim(sectors=(one,))) for one in aim.sectors] if effect.target == "sector" else [("", aim)]
        for sector, part in parts:
            there = (resolution.units[unit.code] for unit in self.sights.units_at(part, effect, faction))
            able = (unit.code for unit in there if unit.in_the_open and unit.code not in resolution.position.stopped)
            self._record(steps.Camouflaged("war.H1", box, sector, tuple(able)))

    def _report(self, box: Box, faction: str, effect: Effect, aim: Aim) -> None:
        state, findings = self._state, list[Finding]()
        for sector in aim.sectors:
            county = state.counties.get(sector)
            own, holder = (county.enterprises, county.holder) if county else ((), None)
            is_news = effect.target == "sector" or (own and (holder != faction or effect.touches == "own"))
            if is_news and self.sights.touches(effect, faction, holder):
                findings.append(SectorFinding(state.turn, sector, tuple((one.name, one.kind) for one in own)))
        for unit in self.sights.units_at(aim, effect, faction) if effect.target != "sector" else ():
            if unit.in_the_open and (effect.target == "unit" or unit.faction != faction or effect.touches == "own"):
                findings.append(UnitFinding(state.turn, unit.code, unit.kind, unit.strength))
        for finding in findings:
            self._record(steps.Scouted("war.I4", box, faction, finding))

    def _ask(self, box: Box, play: Play, text: Name) -> None:
        resolution = self._resolution
        written = resolution.written.get(box, play)
        self._record(steps.Asked("abilities.X9", box, play, text))
        if reply := resolution.docket.find(Reply, box_subject(box, written)):
            resolution.follow(reply)
        else:
            resolution.questions.append(AskMaster(box, written, text))

    def _idle(self, casting: Casting, effect: Effect, aim: Aim) -> bool:
        is_named, sights, found = effect.target == "enterprise", self.sights, False
        named = [code for code in casting.sectors[:1] if is_named and sights.reaches(casting, effect, code)]
        for code in named or aim.sectors:
            county = self._state.counties.get(code)
            for one in county.enterprises if county and sights.touches(effect, casting.faction, county.holder) else ():
                if not is_named or (not found and is_called(one.name, casting.play.enterprise or "")):
                    rule, until, found = "war.O5" if is_named else "abilities.X8", self._state.turn + effect.turns, True
                    self._record(steps.Sabotaged(rule, casting.box, code, one.id, one.name, until))
        return found or not is_named

    def _move(self, casting: Casting, effect: Effect, aim: Aim) -> bool:
        board, to = self._resolution.board, casting.destination or ""
        if self.sights.is_cut_off(casting, effect, to):
            return False
        for unit in self._fresh(casting, effect, aim):
            can_stand = board.is_sea(to) == board.is_sea(unit.at) and not (board.grid and to in board.grid.walls)
            is_shut_out = any(
                one.effect.verb == "enter"
                for one in spells_in(self._resolution, to, unit.faction)
                if one in self._known
            )
            if can_stand and not unit.aboard and unit.at != to and not is_shut_out:
                self._moves[unit.code][to].append(casting.play.serial)
        return True

    def _recipient(self, casting: Casting, effect: Effect) -> Berth | None:
        sights, play = self.sights, casting.play
        wants = casting.ability.wants(casting.price)
        if play.units and wants.to_unit:
            unit = sights.units.get(play.units[0])
            is_there = unit and (unit.in_the_open or unit.faction == casting.faction)
            return (unit.code, unit.at) if unit and is_there and sights.reaches(casting, effect, unit.at) else None
        if casting.sectors and wants.to_sector:
            return None if sights.is_cut_off(casting, effect, casting.sectors[0]) else (None, casting.sectors[0])
        bearer = casting.box.head if casting.box.head in sights.units else None
        return bearer, casting.centre or play.sectors[0]

    def _carry(self, casting: Casting, effect: Effect, aim: Aim) -> bool:
        sights, to, found = self.sights, self._recipient(casting, effect), False
        for code, item in self._state.items.items() if to else ():
            bearer = sights.units.get(item.bearer or "")
            at = bearer.at if bearer else item.at
            if bearer and not (
                (bearer.in_the_open or bearer.faction == casting.faction)
                and sights.touches(effect, casting.faction, bearer.faction)
            ):
                continue
            is_named = effect.target == "item" and code == casting.play.item and sights.reaches(casting, effect, at)
            if to and (is_named or at in aim.sectors) and self._is_fresh(casting, effect, "item", code):
                self._carries[code][to].append(casting.play.serial)
                found = True
        return found or effect.target != "item"

    def _let_scouts_look(self) -> None:
        """H2."""
        resolution, units = self._resolution, self._resolution.units
        moved = (units[code] for code in self._moves if units[code].at != self.sights.units[code].at)
        scouts = [unit for unit in moved if unit.kind == "scouts"]
        for code in in_code_order(code for code, unit in units.items() if unit.hidden) if scouts else ():
            if resolution.stances.any_enemy(
                units[code].faction, (one.faction for one in scouts if one.at == units[code].at)
            ):
                resolution.reveal(code, "found")

    def settle(self) -> None:
        """What two cards send to different places stays where it is."""
        resolution = self._resolution
        for code in in_code_order(self._revealed):
            resolution.reveal(code, "found")
        for code in in_code_order(self._moves):
            (to, serials), *rivals = self._moves[code].items()
            if rivals:
                self._record(steps.Torn("abilities.X6", code, None, _serials(self._moves[code].values())))
            else:
                resolution.reveal(code, "moved")
                resolution.late_comers.update([code] * (not resolution.is_fighting))
                self._record(steps.Displaced("abilities.X6", code, resolution.units[code].at, to, _serials([serials])))
        self._let_scouts_look()
        for code in in_code_order(self._carries):
            ((bearer, at), serials), *others = self._carries[code].items()
            item = self._state.items[code]
            if others:
                self._record(steps.Torn("abilities.X7", None, code, _serials(self._carries[code].values())))
            elif bearer != item.bearer or (bearer is None and at != item.at):
                at = resolution.units[bearer].at if bearer else at
                self._record(
                    steps.ItemMoved("abilities.X7", code, item.name, item.bearer, bearer, at, _serials([serials]))
                )


def _serials(lists: Iterable[list[str]]) -> tuple[str, ...]:
    return tuple(in_code_order({serial for some in lists for serial in some}))


def is_called(name: Name, written: str) -> bool:
    """The whole name must be written, in either language, but punctuation and layout do not matter."""
    return any(
        fold("".join(words_of(spelling)) or spelling) == fold("".join(words_of(written)) or written)
        for spelling in name.spellings
        for fold in (by_look, by_key)
    )

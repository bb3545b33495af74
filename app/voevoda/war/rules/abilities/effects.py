"""Carries out the effects of the cards of one moment (X1)."""

from voevoda.base.codes import in_code_order
from voevoda.base.language import Name, fold_by_key, fold_by_look, words_of
from voevoda.war.rules.abilities.casting import Casting, claim_subject
from voevoda.war.rules.abilities.harm import Harm
from voevoda.war.rules.abilities.targeting import TargetFinder, Targets
from voevoda.war.rules.abilities.transport import Transport
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Effect, EffectKind
from voevoda.war.rules.model.cards import Box, Play
from voevoda.war.rules.model.facts import Enterprise, Finding, SectorFinding, Spell, UnitFinding
from voevoda.war.rules.model.rulings import AskMaster, Reply, box_subject
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.turn.resolution import Resolution

# While one of these effects lasts, it is done again as each later turn begins (X4).
RECURRING_KINDS: tuple[EffectKind, ...] = ("hide", "reveal", "report", "ask")

_KINDS_THAT_STAY_WITH_SECTORS: tuple[EffectKind, ...] = ("fort", "breach", "reveal", "report")


def target_finder_now(resolution: Resolution) -> TargetFinder:
    """Return a finder of targets on the position that the turn has come to."""
    return TargetFinder(Game(resolution.board, resolution.game.rules, resolution.position.state))


class SimultaneousEffects:
    """A point in the turn at which cards take effect together, all aimed on the position before any of them (X1).

    Call `cast` for each card, and then `settle`. Whatever would change another card's targets waits for `settle`.
    """

    def __init__(self, resolution: Resolution) -> None:
        self._resolution = resolution
        self._record = resolution.record
        self._state = resolution.position.state
        self.finder = target_finder_now(resolution)
        self._transport = Transport(resolution, self.finder)
        self._harm = Harm(resolution)
        self._units_to_reveal: dict[str, list[steps.Finder]] = {}  # by unit, who has found it

    def cast(self, casting: Casting, effects: list[Effect]) -> None:
        """Carry out these effects of a card, and record it if any of them finds nothing (O6, X3)."""
        all_found_targets = True
        for effect in effects:
            if not self._cast_effect(casting, effect):
                all_found_targets = False
        if not all_found_targets:
            operation = self._state.cards[casting.play.serial].operation
            rule = "war.O6" if operation in self._resolution.game.rules.operations else "abilities.X3"
            self._record(steps.FoundNothing(rule, casting.box))

    def settle(self) -> None:
        """Do what has waited for all the cards to be aimed: reveal units, move units, move items, and harm units."""
        for code in in_code_order(self._units_to_reveal):
            self._resolution.reveal(code, "found", tuple(self._units_to_reveal[code]))
        self._transport.carry_out()
        self._harm.carry_out()

    def _cast_effect(self, casting: Casting, effect: Effect) -> bool:
        """Carry out one effect, and return whether it has found what was named."""
        targets = self.finder.targets(casting, effect)
        if effect.kind == "carry":
            return self._transport.send_items(casting, effect, targets)
        if effect.kind == "idle":
            return self._idle_enterprises(casting, effect, targets)
        if effect.kind == "report" and effect.target == "sector":
            touched = (code for code in targets.sectors if self._touches_holder(effect, casting.faction, code))
            targets = Targets(sectors=tuple(touched))
        needs_target = effect.kind != "ask" and effect.target in ("unit", "sector")
        if needs_target and not targets.units and not targets.sectors:
            return False
        if effect.kind == "move":
            return self._transport.send_units(casting, effect, targets)
        if effect.kind in ("destroy", "weaken"):
            self._harm.strike(casting, effect, self.finder.units_among(targets, effect, casting.faction))
            return True
        is_recurring = effect.kind in RECURRING_KINDS
        if is_recurring:
            self.do_recurring(casting.box, casting.faction, casting.play, effect, targets)
        needs_spell = not is_recurring or effect.turns > 1
        if needs_spell and not self._record_as_built_in(casting, effect, targets):
            self._lay_spell(casting, effect, targets)
        return True

    def _touches_holder(self, effect: Effect, player: str, sector: str) -> bool:
        county = self._state.counties.get(sector)
        return self.finder.touches(effect, player, county.holder if county else None)

    # Effects that stay as spells

    def _record_as_built_in(self, casting: Casting, effect: Effect, targets: Targets) -> bool:
        """Record an effect that works just as a built-in operation does, and return whether it is one.

        Those last for one turn, and have steps of their own in place of a spell.
        """
        tags = casting.ability.tags
        if effect.turns != 1 or tags.is_automatic:
            return False
        if effect.target == "self" and not tags.multi and effect.amount >= 0:
            if effect.kind in ("attack", "defence"):
                self._record(steps.Boosted("war.B10", casting.box, effect.kind, effect.amount))
                return True
            if effect.kind == "actions":
                self._record(steps.ActionsGranted("war.O2", casting.box, effect.amount))
                return True
        if effect.kind == "breach" and effect.target == "sector" and effect.touches == "all":
            for sector in targets.sectors:
                self._record(steps.Breached("war.O5", casting.box, sector))
            return True
        return False

    def _lay_spell(self, casting: Casting, effect: Effect, targets: Targets) -> None:
        """Leave the effect on its sectors, or on the units that it touches now, for its turns (X4)."""
        resolution = self._resolution
        if _stays_with_sectors(effect):
            units = targets.units
            sectors = self._claim_all(casting, effect, "sector", targets.sectors)
        else:
            touched = tuple(unit.code for unit in self.finder.units_among(targets, effect, casting.faction))
            units = self._claim_all(casting, effect, "unit", touched)
            sectors = ()
        last_turn = self._state.turn + effect.turns - 1
        if resolution.starts_next_turn(effect):
            last_turn += 1
        zone = casting.ability.zone if effect.kind == "travel" else None
        spell = Spell(casting.faction, casting.play.serial, effect, units, sectors, until=last_turn, zone=zone)
        self._record(steps.Cast("abilities.X4", casting.box, spell))

    def _claim_all(self, casting: Casting, effect: Effect, kind: str, codes: tuple[str, ...]) -> tuple[str, ...]:
        """Return those of the units or sectors that no other repeat of the card has touched (A3)."""
        return tuple(code for code in codes if claim_subject(self._resolution, casting, effect, kind, code))

    # Effects that are done again in each turn that they last

    def do_recurring(self, box: Box, faction: str, play: Play, effect: Effect, targets: Targets) -> None:
        """Do one turn's hiding, revealing, reporting or asking."""
        match effect.kind:
            case "reveal":
                self._find_hidden(box, faction, effect, targets)
            case "hide" if effect.target == "sector":
                for sector in targets.sectors:
                    self._hide(box, faction, effect, Targets(sectors=(sector,)), sector)
            case "hide":
                self._hide(box, faction, effect, targets, sector="")
            case "report":
                self._report(box, faction, effect, targets)
            case _:
                self._ask_master(box, play, effect.text)

    def _find_hidden(self, box: Box, faction: str, effect: Effect, targets: Targets) -> None:
        """Note the hidden units among the targets, for `settle` to reveal. A faction's own are no news to it."""
        finder = steps.Finder(faction, box)
        for unit in self.finder.units_among(targets, effect, faction):
            if not unit.hidden:
                continue
            finders = self._units_to_reveal.setdefault(unit.code, [])
            if unit.faction != faction and finder not in finders:
                finders.append(finder)

    def _hide(self, box: Box, faction: str, effect: Effect, targets: Targets, sector: str) -> None:
        """Hide those of the targets that can be hidden (H1). `sector` is the one named on the card, if any."""
        resolution = self._resolution
        stopped = resolution.position.stopped
        # The finder has the units as the moment began, and one may have been hidden since.
        units = (resolution.units[unit.code] for unit in self.finder.units_among(targets, effect, faction))
        codes = tuple(unit.code for unit in units if unit.in_the_open and unit.code not in stopped)
        self._record(steps.Camouflaged("war.H1", box, sector, codes))

    def _report(self, box: Box, faction: str, effect: Effect, targets: Targets) -> None:
        findings: list[Finding] = [*self._sector_findings(faction, effect, targets)]
        if effect.target != "sector":
            findings += self._unit_findings(faction, effect, targets)
        for finding in findings:
            self._record(steps.Scouted("war.I4", box, faction, finding))

    def _sector_findings(self, faction: str, effect: Effect, targets: Targets) -> list[SectorFinding]:
        """Return the enterprises of each sector that was named, and of those in a zone that would be news."""
        findings = []
        for sector in targets.sectors:
            county = self._state.counties.get(sector)
            enterprises = county.enterprises if county else ()
            holder = county.holder if county else None
            is_news = bool(enterprises) and (holder != faction or effect.touches == "own")
            if (effect.target == "sector" or is_news) and self.finder.touches(effect, faction, holder):
                listed = tuple((enterprise.name, enterprise.kind) for enterprise in enterprises)
                findings.append(SectorFinding(self._state.turn, sector, listed))
        return findings

    def _unit_findings(self, faction: str, effect: Effect, targets: Targets) -> list[UnitFinding]:
        """Return the kind and strength of each unit that was named, and of those in a zone that would be news."""
        findings = []
        for unit in self.finder.units_among(targets, effect, faction):
            is_news = unit.faction != faction or effect.touches == "own"
            if unit.in_the_open and (effect.target == "unit" or is_news):
                findings.append(UnitFinding(self._state.turn, unit.code, unit.kind, unit.strength))
        return findings

    def _ask_master(self, box: Box, play: Play, question: Name) -> None:
        """Follow the master's reply, or put the question to the master if there is none yet (X9)."""
        resolution = self._resolution
        written = resolution.written_actions.get(box, play)
        self._record(steps.Asked("abilities.X9", box, play, question))
        if reply := resolution.rulings.find(Reply, box_subject(box, written)):
            resolution.follow_ruling(reply)
        else:
            resolution.questions.append(AskMaster(box, written, question))

    # Idling enterprises

    def _idle_enterprises(self, casting: Casting, effect: Effect, targets: Targets) -> bool:
        """Idle the enterprise named, or else all in the target sectors. Return False if the named one is not found."""
        if effect.target == "enterprise":
            return self._idle_named_enterprise(casting, effect)
        for sector in targets.sectors:
            for enterprise in self._touched_enterprises(casting, effect, sector):
                self._record_idled("abilities.X8", casting, effect, sector, enterprise)
        return True

    def _idle_named_enterprise(self, casting: Casting, effect: Effect) -> bool:
        if not casting.sectors:
            return False
        sector = casting.sectors[0]
        if not self.finder.reaches(casting, effect, sector):
            return False
        for enterprise in self._touched_enterprises(casting, effect, sector):
            if _is_called(enterprise.name, casting.play.enterprise or ""):
                self._record_idled("war.O5", casting, effect, sector, enterprise)
                return True
        return False

    def _touched_enterprises(self, casting: Casting, effect: Effect, sector: str) -> tuple[Enterprise, ...]:
        county = self._state.counties.get(sector)
        if county and self.finder.touches(effect, casting.faction, county.holder):
            return county.enterprises
        return ()

    def _record_idled(self, rule: str, casting: Casting, effect: Effect, sector: str, enterprise: Enterprise) -> None:
        last_turn = self._state.turn + effect.turns  # it is idle from the next turn
        self._record(steps.Sabotaged(rule, casting.box, sector, enterprise.id, enterprise.name, last_turn))


def _stays_with_sectors(effect: Effect) -> bool:
    """Return whether the effect holds for whoever is in its sectors, instead of going with the units (X4)."""
    if effect.kind in _KINDS_THAT_STAY_WITH_SECTORS or effect.verb == "enter":
        return True
    return effect.target == "sector" and effect.kind not in ("actions", "travel")


def _is_called(name: Name, written: str) -> bool:
    """Return whether this is the whole name, in either language. Punctuation and keyboard layout do not matter."""
    bare = _without_punctuation(written)
    return any(
        fold(_without_punctuation(spelling)) == fold(bare)
        for spelling in name.spellings
        for fold in (fold_by_look, fold_by_key)
    )


def _without_punctuation(text: str) -> str:
    """Return the text's words run together, or the text itself if it has no words."""
    return "".join(words_of(text)) or text

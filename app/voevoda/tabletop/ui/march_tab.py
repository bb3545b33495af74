"""Laying a march, the referee's two questions, and the master's marks."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox

from voevoda.base.language import _
from voevoda.painting.inks import Inks
from voevoda.tabletop.painting.table import wash_of
from voevoda.tabletop.rules import acts
from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.referee import judge
from voevoda.tabletop.rules.search import LONGEST_EXACT, charge_within_reach, places_in_reach
from voevoda.tabletop.rules.table import STEP, Move, Point, Table
from voevoda.tabletop.rules.verdict import Verdict
from voevoda.tabletop.text.sentences import degrees, side_names, tell_breach, tell_chain, tell_place
from voevoda.tabletop.ui.march_draft import Laying
from voevoda.tabletop.ui.tab import Tab
from voevoda.tabletop.ui.view import Sight
from voevoda.ui.fields import Choice, form
from voevoda.ui.tasks import Task
from voevoda.ui.widgets import button, column, label, row, say

_Key = Qt.Key


class MarchTab(Tab):
    def __init__(self, inks: Inks) -> None:
        super().__init__()
        self._inks, self._table = inks, Table()
        self.laying: Laying | None = None
        self._wash: tuple[QRectF, QImage] | None = None
        self._accepts_when_judged = False
        # Each may take a second, so they run beside the window.
        self.judging, self.searching = Task(self), Task(self)
        self.judging.done.connect(self._judged)
        self.searching.done.connect(lambda show: show())
        self.side = Choice(lambda key: self._change(side=key))
        self.scout = Choice(lambda key: self._change(scout=key))
        self.target = Choice(lambda key: self._change(charge=key or None))
        self.in_steps = QCheckBox(_("Turn in steps of 15° (F)"))
        self.in_steps.setChecked(True)
        self.chain, self.verdict, self.answer = label(), label(role="story"), label()
        self.verdict.setMinimumHeight(54)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.accept = button(_("Accept (Enter)"), self._accept, "main")
        self._back, self._drop = button(_("Marker back (↓)"), self.take_back), button(_("Drop it (Esc)"), self.drop)
        self._morale = button(_("Demoralise"), self._flip_morale, "small")
        self._melee = button(_("End the melee"), partial(self._mark, acts.MeleeEnded), "small")
        keys = _(
            "Click a unit, then click to lay each marker; the right button takes one back. Shift and a click names a "
            "target. By keys: ← → turn, ↑ lays, S changes the side, N is the next unit."
        )
        self.setLayout(
            column(
                form((_("Start from"), row(self.side, self.scout)), (_("Charge"), self.target), ("", self.in_steps)),
                self.chain,
                self.verdict,
                row(self.accept, self._back, self._drop),
                row(button(_("Where can it go? (G)"), self.show_reach), button(_("Can it charge? (C)"), self.seek)),
                self.answer,
                row(button(_("Lose a base"), partial(self._mark, acts.BaseLost), "small"), self._morale, self._melee),
                None,
                label(keys, "faint"),
            )
        )

    def show_sitting(self, sitting: acts.Sitting, picked: str) -> None:
        table, old = sitting.table, self.laying
        if not old or (old.table, old.move.unit) != (table, picked):
            self._table, self._wash = table, None
            self.laying = Laying(table, Move(picked)) if picked else None
            self.searching.abandon()
            say(self.answer, "")
            self._moved()

    def resume(self, move: Move) -> None:
        if self.laying and self.laying.move.unit == move.unit and move.charge in (None, *self._table.units):
            self.laying.set(move)
            self._moved()

    def sight(self) -> Sight:
        if not (laying := self.laying):
            return Sight(self._table)
        move, breach, aim = laying.move, laying.verdict.breach, laying.aim if laying.shows_aim else None
        if breach and breach.cause == "no-contact":
            breach = None
        if aim is not None and (ahead := laying.breach_by_aim) and (ahead.marker or not breach):
            breach = breach or ahead
        ghost = laying.ghost if move.turns else None
        return Sight(self._table, move.unit, move, laying.unit, aim, ghost, breach, True, self._wash)

    def _moved(self) -> None:
        """The chain has changed."""
        self.judging.abandon()
        self._accepts_when_judged = False
        if (laying := self.laying) and laying.may_be_a_detour:
            self.judging.start(partial(_judge, laying.table, laying.move))
        self._write()

    def _judged(self, verdict: Verdict) -> None:
        if self.laying:
            self.laying.verdict = verdict
            self._write()
            if self._accepts_when_judged:
                self._accept()

    def _write(self) -> None:
        self.setEnabled(self.laying is not None)
        if laying := self.laying:
            table, move, unit = laying.table, laying.move, laying.unit
            enemies = {key: table.name_of(key) for key, one in table.units.items() if one.side != unit.side}
            self.side.offer({str(key): text for key, text in side_names().items()}, move.side)
            self.scout.offer({"left": _("the left scout"), "right": _("the right scout")}, move.scout)
            self.scout.setEnabled(unit.width % 2 == 0)
            self.target.offer({"": _("no"), **enemies}, move.charge or "")
            self._morale.setText(_("Make it steady") if unit.demoralised else _("Demoralise"))
            self._melee.setEnabled(bool(table.foes_of(move.unit)))
            self.accept.setEnabled(laying.march is not None)
            for one in (self._back, self._drop):
                one.setEnabled(bool(move.turns or (move.charge and one is self._drop)))
        self._write_aim()
        say(self.verdict, *self._saying())

    def _write_aim(self) -> None:
        told = ""
        if laying := self.laying:
            told = tell_chain(laying.move) + ". " if laying.move.turns else ""
            told += _("Next: {angle}.", angle=degrees(laying.aim)) * laying.shows_aim
        self.chain.setText(told)
        self.changed.emit()

    def _saying(self) -> tuple[str, str]:
        if not (laying := self.laying):
            return _("Click a unit.") if self._table.units else _(
                "The table is empty. Add units under Deploy."
            ), "faint"
        if self.judging.is_busy:
            return _("Looking for a shorter way…"), "faint"
        if breach := laying.verdict.breach:
            return tell_breach(breach, laying.table), "warning" if breach.cause == "no-contact" else "error"
        if laying.march is None:
            return _("Lay the first marker."), "faint"
        return _("Legal. It ends at {place}.", place=tell_place(laying.ghost)), "good"

    def _change(self, **changes: Any) -> None:
        if self.laying:
            self.laying.set(replace(self.laying.move, **changes))
            self._moved()

    def next_side(self) -> None:
        sides = list(side_names())
        if self.laying:
            self._change(side=sides[(sides.index(self.laying.move.side) + 1) % len(sides)])

    def pointed(self, point: Point) -> None:
        if laying := self.laying:
            was = laying.aim, laying.move
            laying.point_at(point, in_steps=self.in_steps.isChecked())
            if was != (laying.aim, laying.move):
                self._write_aim() if was[1] == laying.move else self._write()

    def clicked(self, point: Point, unit: str, shifted: bool) -> None:
        laying = self.laying
        if laying and unit and shifted:
            if self._table.units[unit].side == laying.unit.side:
                self.told.emit(_("Only an enemy can be charged."), "warning")
            else:
                self._change(charge=None if unit == laying.move.charge else unit)
        elif unit and not (laying and (laying.move.turns or unit == laying.move.charge)):
            self.chose.emit(unit)
        elif laying:
            self.pointed(point)
            self._lay()

    def _lay(self) -> None:
        if self.laying:
            self.laying.lay()
            self._moved()

    def struck(self, key: int, shifted: bool) -> None:
        if self.laying and key in (_Key.Key_Left, _Key.Key_Right):
            step = STEP if self.in_steps.isChecked() != shifted else 1
            self.laying.turn_by(step if key == _Key.Key_Right else -step)
            self._write_aim()
        elif key in (_Key.Key_Up, _Key.Key_Space):
            self._lay()
        elif key in (_Key.Key_Down, _Key.Key_Backspace):
            self.take_back()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._accept()
        elif key == _Key.Key_Escape:
            self.drop()

    def take_back(self) -> bool:
        """Says whether there was a marker."""
        if not (self.laying and self.laying.move.turns):
            return False
        self.laying.take_back()
        self._moved()
        return True

    def drop(self) -> None:
        if self.laying and (self.laying.move.turns or self.laying.move.charge or self._wash):
            self._wash = None
            say(self.answer, "")
            self._change(turns=(), charge=None)
        else:
            self.chose.emit("")

    def _accept(self) -> None:
        self._accepts_when_judged = self.judging.is_busy
        if self.laying and not self.judging.is_busy:
            if march := self.laying.march:
                self.acted.emit(march)
            else:
                self.told.emit(self.verdict.text(), "warning")

    def _mark(self, kind: type[acts.BaseLost | acts.MeleeEnded]) -> None:
        if self.laying:
            self.acted.emit(kind(self.laying.move.unit))

    def _flip_morale(self) -> None:
        if self.laying:
            self.acted.emit(acts.MoraleSet(self.laying.move.unit, not self.laying.unit.demoralised))

    def show_reach(self) -> None:
        if not (laying := self.laying):
            return
        if self._wash:
            self._show_wash(None)
            return

        def work() -> object:
            fronts = places_in_reach(Ground(laying.table, laying.move.unit), laying.move.unit)
            return partial(self._show_wash, wash_of(laying.table, laying.unit, fronts, self._inks))

        say(self.answer, _("Searching…"), "faint")
        self.searching.start(work)

    def _show_wash(self, wash: tuple[QRectF, QImage] | None) -> None:
        self._wash = wash
        told = _(
            "The strong tint is where the middle of its front can end, and the faint one what it could then cover."
        )
        say(self.answer, told * bool(wash), "faint")
        self.changed.emit()

    def seek(self) -> None:
        """The chosen target, or with none every enemy."""
        if laying := self.laying:
            table, move = laying.table, laying.move
            say(self.answer, _("Searching…"), "faint")
            self.searching.start(lambda: partial(self._offer, charge_within_reach(table, move.unit, move.charge)))

    def _offer(self, charges: list[Move]) -> None:
        if not (laying := self.laying):
            return
        if charges:
            self.resume(charges[0])
            others = ", ".join(f"{laying.table.name_of(one.charge or '')} ({len(one.turns)})" for one in charges[1:])
            told = (
                _("Yes: the shortest chain is laid.") + " " + _("Also in reach: {units}.", units=others) * bool(others)
            )
            say(self.answer, told.strip(), "good")
        elif foes := laying.table.foes_of(laying.move.unit):
            say(self.answer, _("No: it is in melee with {unit}.", unit=laying.table.name_of(foes[0])), "warning")
        else:
            whom = laying.table.name_of(laying.move.charge) if laying.move.charge else _("any enemy")
            told = _("No: no legal chain with turns in steps of 15° reaches {unit}.", unit=whom)
            rough = _("Past {count} markers the search may miss a very narrow way.", count=LONGEST_EXACT)
            say(self.answer, f"{told} {rough * (laying.unit.speed > LONGEST_EXACT)}".strip(), "warning")


def _judge(table: Table, move: Move) -> Verdict:
    return judge(table, move)

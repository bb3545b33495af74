"""The tab for playing: it lays marches, asks the referee's two questions, and marks losses and morale."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLayout

from voevoda.base.language import _
from voevoda.painting.inks import Inks
from voevoda.tabletop.painting.wash import paint_wash_image
from voevoda.tabletop.rules import acts
from voevoda.tabletop.rules.ground import Ground
from voevoda.tabletop.rules.referee import judge
from voevoda.tabletop.rules.search import LONGEST_EXACT_SEARCH, charges_in_reach, places_in_reach
from voevoda.tabletop.rules.table import TURN_STEP, Move, Point, Table
from voevoda.tabletop.rules.verdict import Breach, Verdict
from voevoda.tabletop.text.sentences import describe_breach, describe_chain, describe_place, format_angle, side_names
from voevoda.tabletop.ui.march_draft import MarchDraft
from voevoda.tabletop.ui.scene import ReachWash, TableScene
from voevoda.tabletop.ui.tab import TableTab
from voevoda.ui.fields import ChoiceBox, form_layout
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import Task
from voevoda.ui.widgets import Callback, button, column, label, row, show_message

_Key = Qt.Key


class MarchTab(TableTab):
    """Holds a draft of the selected unit's move, and shows the referee's verdict on it after every marker."""

    def __init__(self, inks: Inks) -> None:
        super().__init__()
        self._inks = inks
        self._table = Table()
        self.draft: MarchDraft | None = None  # there is one whenever a unit is selected
        self._reach_wash: ReachWash | None = None
        self._accept_when_judged = False  # Enter was pressed before the referee had finished

        # Each of these may take a second, so they run beside the window.
        self.judging_task = Task(self)
        self.judging_task.done.connect(self._show_full_verdict)
        # The two questions share a task, so that asking one drops the other. Its work returns what shows the answer.
        self.search_task = Task(self)
        self.search_task.done.connect(lambda show_answer: show_answer())

        self._chain_label = label()
        self._verdict_label = label(role="story")
        self._verdict_label.setMinimumHeight(scaled(54))
        self._verdict_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._answer_label = label()
        reach_button = button(_("Where can it go? (G)"), self.show_or_hide_reach)
        charge_button = button(_("Can it charge? (C)"), self.search_for_charge)
        instructions = _(
            "Click a unit, then click to lay each marker; the right button takes one back. Shift and a click names a "
            "target. By keys: ← → turn, ↑ lays, S changes the side, N is the next unit."
        )
        self.setLayout(
            column(
                self._build_move_fields(),
                self._chain_label,
                self._verdict_label,
                self._build_move_buttons(),
                row(reach_button, charge_button),
                self._answer_label,
                self._build_melee_buttons(),
                None,
                label(instructions, "faint"),
            )
        )

    def _build_move_fields(self) -> QLayout:
        self._side = ChoiceBox(lambda key: self._change_move(side=key))
        self._scout = ChoiceBox(lambda key: self._change_move(scout=key))
        self._target = ChoiceBox(lambda key: self._change_move(charge=key or None))
        self.in_steps_box = QCheckBox(_("Turn in steps of 15° (F)"))
        self.in_steps_box.setChecked(True)
        return form_layout(
            (_("Start from"), row(self._side, self._scout)),
            (_("Charge"), self._target),
            ("", self.in_steps_box),
        )

    def _build_move_buttons(self) -> QLayout:
        self._accept_button = button(_("Accept (Enter)"), self._accept, "main")
        self._take_back_button = button(_("Marker back (↓)"), self.take_back_marker)
        self._drop_button = button(_("Drop it (Esc)"), self._drop_move)
        return row(self._accept_button, self._take_back_button, self._drop_button)

    def _build_melee_buttons(self) -> QLayout:
        lose_base_button = button(_("Lose a base"), partial(self._request_act, acts.BaseLost), "small")
        self._morale_button = button(_("Demoralise"), self._toggle_morale, "small")
        self._end_melee_button = button(_("End the melee"), partial(self._request_act, acts.MeleeEnded), "small")
        return row(lose_base_button, self._morale_button, self._end_melee_button)

    # Showing the draft

    def show_history(self, history: acts.TableHistory, selected_unit: str) -> None:
        table = history.table
        if self.draft and self.draft.table == table and self.draft.move.unit == selected_unit:
            return  # the markers that are laid stay
        self._table = table
        self._reach_wash = None
        self.draft = MarchDraft(table, Move(selected_unit)) if selected_unit else None
        self.search_task.abandon()
        show_message(self._answer_label, "")
        self._move_changed()

    def show_move(self, move: Move) -> None:
        """Lay out a whole move at once, if it is the selected unit's and its target is still on the table."""
        has_lost_target = move.charge is not None and move.charge not in self._table.units
        if self.draft and self.draft.move.unit == move.unit and not has_lost_target:
            self.draft.set_move(move)
            self._move_changed()

    def scene(self) -> TableScene:
        draft = self.draft
        if not draft:
            return TableScene(self._table)
        return TableScene(
            self._table,
            selected_unit=draft.move.unit,
            move=draft.move,
            mover=draft.unit,
            next_turn=draft.next_turn if draft.shows_next_marker else None,
            ghost=draft.unit_at_end if draft.move.turns else None,
            breach=_breach_to_paint(draft),
            is_draft=True,
            reach_wash=self._reach_wash,
        )

    def _move_changed(self) -> None:
        """Show the draft's quick verdict, and begin the slow part of the judging if the move needs it."""
        self.judging_task.abandon()
        self._accept_when_judged = False
        if self.draft and self.draft.may_be_a_detour:
            self.judging_task.start(partial(judge, self.draft.table, self.draft.move))
        self._refresh()

    def _show_full_verdict(self, verdict: Verdict) -> None:
        if self.draft:
            self.draft.verdict = verdict
            self._refresh()
            if self._accept_when_judged:
                self._accept()

    def _refresh(self) -> None:
        self.setEnabled(self.draft is not None)
        if self.draft:
            self._refresh_controls(self.draft)
        self._refresh_chain()
        text, tone = self._describe_verdict()
        show_message(self._verdict_label, text, tone)

    def _refresh_controls(self, draft: MarchDraft) -> None:
        table = draft.table
        move = draft.move
        enemies = {key: table.name_of(key) for key, unit in table.units.items() if unit.side != draft.unit.side}
        self._side.offer({str(side): name for side, name in side_names().items()}, move.side)
        self._scout.offer({"left": _("the left scout"), "right": _("the right scout")}, move.scout)
        self._scout.setEnabled(draft.unit.width % 2 == 0)  # with an odd width, the scout is the middle base
        self._target.offer({"": _("no"), **enemies}, move.charge or "")
        self._morale_button.setText(_("Make it steady") if draft.unit.demoralised else _("Demoralise"))
        self._end_melee_button.setEnabled(bool(table.foes_of(move.unit)))
        self._accept_button.setEnabled(draft.act is not None)
        self._take_back_button.setEnabled(bool(move.turns))
        self._drop_button.setEnabled(bool(move.turns or move.charge))

    def _refresh_chain(self) -> None:
        """Show the markers and the aim, in words and on the table. It is all that a move of the pointer changes."""
        text = ""
        if self.draft and self.draft.move.turns:
            text += describe_chain(self.draft.move) + ". "
        if self.draft and self.draft.shows_next_marker:
            text += _("Next: {angle}.", angle=format_angle(self.draft.next_turn))
        self._chain_label.setText(text)
        self.scene_changed.emit()

    def _describe_verdict(self) -> tuple[str, str]:
        """Return what the referee says of the draft, and in which tone."""
        draft = self.draft
        if not self._table.units:
            return _("The table is empty. Add units under Deploy."), "faint"
        if not draft:
            return _("Click a unit."), "faint"
        if self.judging_task.is_busy:
            return _("Looking for a shorter way…"), "faint"
        if breach := draft.verdict.breach:
            tone = "warning" if _is_only_short_of_target(breach) else "error"
            return describe_breach(breach, draft.table), tone
        if draft.act is None:
            return _("Lay the first marker."), "faint"
        return _("Legal. It ends at {place}.", place=describe_place(draft.unit_at_end)), "good"

    # The mouse and the keys

    def handle_hover(self, point: Point) -> None:
        draft = self.draft
        if not draft:
            return
        old_move = draft.move
        old_turn = draft.next_turn
        draft.aim_at(point, in_steps=self.in_steps_box.isChecked())
        if draft.move != old_move:
            self._refresh()
        elif draft.next_turn != old_turn:
            self._refresh_chain()

    def handle_click(self, point: Point, unit: str, with_shift: bool) -> None:
        draft = self.draft
        if not draft:
            super().handle_click(point, unit, with_shift)
        elif unit and with_shift:
            self._toggle_target(draft, unit)
        elif unit and not draft.move.turns and unit != draft.move.charge:
            self.selection_requested.emit(unit)
        else:
            self.handle_hover(point)
            self._lay_marker()

    def handle_key(self, key: int, with_shift: bool) -> None:
        if self.draft and key in (_Key.Key_Left, _Key.Key_Right):
            in_steps = self.in_steps_box.isChecked() != with_shift  # Shift does the opposite of the box
            angle = TURN_STEP if in_steps else 1
            self.draft.turn_next_marker(angle if key == _Key.Key_Right else -angle)
            self._refresh_chain()
        elif key in (_Key.Key_Up, _Key.Key_Space):
            self._lay_marker()
        elif key in (_Key.Key_Down, _Key.Key_Backspace):
            self.take_back_marker()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._accept()
        elif key == _Key.Key_Escape:
            self._drop_move()

    # Changing the draft

    def _change_move(self, **fields: Any) -> None:
        if self.draft:
            self.draft.set_move(replace(self.draft.move, **fields))
            self._move_changed()

    def _toggle_target(self, draft: MarchDraft, unit: str) -> None:
        if self._table.units[unit].side == draft.unit.side:
            self.notified.emit(_("Only an enemy can be charged."), "warning")
        else:
            self._change_move(charge=None if unit == draft.move.charge else unit)

    def leave_by_next_side(self) -> None:
        """Start the move from the unit's next side."""
        if self.draft:
            sides = list(side_names())
            index = sides.index(self.draft.move.side)
            self._change_move(side=sides[(index + 1) % len(sides)])

    def _lay_marker(self) -> None:
        if self.draft:
            self.draft.lay_marker()
            self._move_changed()

    def take_back_marker(self) -> bool:
        """Lift the last marker, and return whether there was one."""
        if not (self.draft and self.draft.move.turns):
            return False
        self.draft.take_back_marker()
        self._move_changed()
        return True

    def _drop_move(self) -> None:
        """Clear the markers, the target and the tint or, if there are none, let go of the unit."""
        if self.draft and (self.draft.move.turns or self.draft.move.charge or self._reach_wash):
            self._reach_wash = None
            show_message(self._answer_label, "")
            self._change_move(turns=(), charge=None)
        else:
            self.selection_requested.emit("")

    # Acts

    def _accept(self) -> None:
        """Ask for the move to be stored if it is legal, as soon as the referee has finished with it."""
        self._accept_when_judged = self.judging_task.is_busy
        if not self.draft or self._accept_when_judged:
            return
        if act := self.draft.act:
            self.act_requested.emit(act)
        else:
            self.notified.emit(self._verdict_label.text(), "warning")

    def _request_act(self, act_class: type[acts.BaseLost | acts.MeleeEnded]) -> None:
        if self.draft:
            self.act_requested.emit(act_class(self.draft.move.unit))

    def _toggle_morale(self) -> None:
        if self.draft:
            self.act_requested.emit(acts.MoraleSet(self.draft.move.unit, demoralised=not self.draft.unit.demoralised))

    # The referee's two questions

    def show_or_hide_reach(self) -> None:
        """Tint the places that the selected unit can reach, or take the tint away."""
        draft = self.draft
        if not draft:
            return
        if self._reach_wash:
            self._show_reach(None)
            return
        unit_key = draft.move.unit

        def search() -> Callback:
            fronts = places_in_reach(Ground(draft.table, unit_key), unit_key)
            return partial(self._show_reach, paint_wash_image(draft.table, draft.unit, fronts, self._inks))

        show_message(self._answer_label, _("Searching…"), "faint")
        self.search_task.start(search)

    def _show_reach(self, wash: ReachWash | None) -> None:
        self._reach_wash = wash
        legend = _(
            "The strong tint is where the middle of its front can end, and the faint one what it could then cover."
        )
        show_message(self._answer_label, legend if wash else "", "faint")
        self.scene_changed.emit()

    def search_for_charge(self) -> None:
        """Look for a legal charge at the chosen target or, if none is chosen, at any enemy."""
        if not self.draft:
            return
        table = self.draft.table
        move = self.draft.move

        def search() -> Callback:
            return partial(self._show_charges, charges_in_reach(table, move.unit, move.charge))

        show_message(self._answer_label, _("Searching…"), "faint")
        self.search_task.start(search)

    def _show_charges(self, charges: list[Move]) -> None:
        """Lay out the first and shortest of these charges, or say why there is none."""
        if not self.draft:
            return
        if charges:
            self.show_move(charges[0])
            show_message(self._answer_label, _describe_charges(charges, self.draft.table), "good")
        else:
            show_message(self._answer_label, _describe_no_charge(self.draft), "warning")


def _is_only_short_of_target(breach: Breach) -> bool:
    """Return whether a charge has merely not arrived yet, which more markers may mend."""
    return breach.cause == "no-contact"


def _breach_to_paint(draft: MarchDraft) -> Breach | None:
    """Return the breach of the laid markers or, failing that, the one that the aimed marker would make."""
    breach = draft.verdict.breach
    if breach and not _is_only_short_of_target(breach):
        return breach
    return draft.breach_with_next_marker() if draft.shows_next_marker else None


def _describe_charges(charges: list[Move], table: Table) -> str:
    text = _("Yes: the shortest chain is laid.")
    others = [f"{table.name_of(move.charge or '')} ({len(move.turns)})" for move in charges[1:]]
    if others:
        text += " " + _("Also in reach: {units}.", units=", ".join(others))
    return text


def _describe_no_charge(draft: MarchDraft) -> str:
    table = draft.table
    if foes := table.foes_of(draft.move.unit):
        return _("No: it is in melee with {unit}.", unit=table.name_of(foes[0]))
    target = table.name_of(draft.move.charge) if draft.move.charge else _("any enemy")
    text = _("No: no legal chain with turns in steps of 15° reaches {unit}.", unit=target)
    if draft.unit.speed > LONGEST_EXACT_SEARCH:
        text += " " + _("Past {count} markers the search may miss a very narrow way.", count=LONGEST_EXACT_SEARCH)
    return text

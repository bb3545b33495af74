"""The working state of one turn's resolution, shared by its stages."""

from collections.abc import Hashable, Iterable
from typing import Literal

from msgspec import Struct

from voevoda.war import steps
from voevoda.war.cards import Action, Box, is_form
from voevoda.war.faults import FORGIVABLE, RULE_OF, Fault
from voevoda.war.position import Position
from voevoda.war.rulings import AllowAction, Docket, Question, Ruling, VoidAction, box_subject
from voevoda.war.state import Game
from voevoda.war.steps import Stage, Step


class Order(Struct, frozen=True, gc=False):
    """A box to be carried out."""

    box: Box
    faction: str
    action: Action
    written: Action  # differs from the action where a ruling changed it

    @property
    def unit(self) -> str:
        return self.box.head

    @property
    def on_form(self) -> bool:
        return is_form(self.box.head)

    @property
    def subject(self) -> Hashable:
        return box_subject(self.box, self.written)


class Resolution:
    def __init__(self, game: Game, rulings: Iterable[Ruling]) -> None:
        self.game = game  # as the turn began
        self.board = game.board
        self.stances = game.stances
        self.position = Position(game)
        self.units = self.position.units
        self.docket = Docket(rulings)
        self.steps: list[Step] = []
        self.questions: list[Question] = []
        self.spoiled: set[str] = set()
        self._unopened: steps.StageBegan | None = None

    def begin(self, stage: Stage, phase: int = 0) -> None:
        """A stage is recorded with its first step, so one in which nothing happens leaves no trace."""
        self._unopened = steps.StageBegan("war.T1", stage, phase)

    def record(self, step: Step) -> None:
        if opening := self._unopened:
            self._unopened = None
            self.record(opening)
        self.position.apply(step)
        self.steps.append(step)

    def end(self, closing: Iterable[Step]) -> None:
        self._unopened = None
        for step in closing:
            self.record(step)

    def follow(self, ruling: Ruling) -> None:
        if self.docket.use(ruling):
            self.record(steps.Overruled("war.T5", ruling))

    def forgives(self, order: Order, fault: Fault) -> bool:
        """Whether the master has allowed this order in spite of this fault."""
        ruling = self.docket.find(AllowAction, order.subject)
        if ruling is None or fault not in FORGIVABLE:
            return False
        self.follow(ruling)
        return True

    def first_fault(self, order: Order, *checks: tuple[bool, Fault]) -> Fault | None:
        """The first check that holds and is not forgiven."""
        return next((fault for holds, fault in checks if holds and not self.forgives(order, fault)), None)

    def voided_by_master(self, order: Order) -> bool:
        if ruling := self.docket.find(VoidAction, order.subject):
            self.follow(ruling)
        return ruling is not None

    def void(self, order: Order, fault: Fault, *, spoils: bool = True) -> None:
        at = None if order.on_form else self.units[order.unit].at
        self.record(steps.Voided(RULE_OF[fault], order.box, order.action, fault, at))
        if spoils:
            self.spoiled.add(order.unit)

    def reveal(self, code: str, cause: Literal["moved", "ferry", "pillage", "found", "ambush"]) -> None:
        unit = self.units[code]
        if unit.hidden:
            self.record(steps.Revealed("war.H3" if cause == "ambush" else "war.H2", code, unit.at, cause))

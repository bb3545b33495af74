"""The working state of one turn's resolution, shared by its stages."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Literal

from msgspec import Struct

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Effect, EffectKind
from voevoda.war.rules.model.cards import Action, Box, is_form
from voevoda.war.rules.model.faults import FORGIVABLE, RULE_OF, Fault
from voevoda.war.rules.model.position import Position
from voevoda.war.rules.model.rulings import AllowAction, Docket, Question, Ruling, VoidAction, box_subject
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import Stage, Step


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
    def __init__(self, game: Game, rulings: Iterable[Ruling], forfeits: Mapping[str, steps.BanBroken]) -> None:
        self.game = game  # as the turn began
        self.board = game.board
        self.stances = game.stances
        self.position = Position(game)
        self.units = self.position.units
        self.docket = Docket(rulings)
        self.steps: list[Step] = []
        self.questions: list[Question] = []
        self.spoiled: set[str] = set()
        self.written: dict[Box, Action] = {}  # where a ruling has changed it
        self.forfeits = forfeits  # by unit, why its card is discarded (N2)
        self.caught: dict[str, steps.BanBroken] = {}  # those to be added, when the turn is played again
        self.sent_back: set[str] = set()
        self.subjects: dict[str, set[tuple[str, str]]] = {}  # by serial (A3)
        self.touched: dict[
            tuple[str, EffectKind], dict[tuple[str, ...], Box]
        ] = {}  # by serial and effect: what, and by which play
        self.late_comers: set[str] = set()  # moved after the battles
        self.phase = 0
        self.is_acting = self.is_fighting = True  # or still to
        self._unopened: steps.StageBegan | None = None

    def is_late(self, effect: Effect) -> bool:
        """Whether an effect that begins now counts its turns from the next (X4)."""
        if effect.kind in ("ban", "allow") or (effect.kind == "actions" and effect.amount < 0):
            return self.phase > 1 or not self.is_acting
        if effect.kind == "actions":
            return not self.is_acting
        return not self.is_fighting and effect.kind not in ("hide", "reveal", "report", "ask")

    def begin(self, stage: Stage, phase: int = 0) -> None:
        """A stage is recorded with its first step, so one in which nothing happens leaves no trace."""
        self.phase = max(self.phase, phase)
        self._unopened = steps.StageBegan("war.T1", stage, phase)

    def record(self, step: Step) -> None:
        if opening := self._unopened:
            self._unopened = None
            self.record(opening)
        self.position.apply(step)
        self.steps.append(step)

    def record_deaths(self, step: steps.Battle | steps.Disbanded) -> None:
        """With the items that are dropped."""
        if not self.position.state.items:
            self.record(step)
            return
        items, dead = self.position.state.items, step.dead if isinstance(step, steps.Battle) else [step.unit]
        borne = {code: item.bearer for code, item in items.items() if item.bearer and item.bearer in dead}
        self.record(step)
        for code in in_code_order(borne):
            self.record(steps.ItemDropped("abilities.X7", code, items[code].name, borne[code], items[code].at))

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
        if ruling := self.docket.find(VoidAction, order.subject) if self.docket else None:
            self.follow(ruling)
        return ruling is not None

    def void(self, order: Order, fault: Fault, *, spoils: bool = True) -> None:
        at = None if order.on_form else self.position.place_of(order.unit)
        self.record(steps.Voided(RULE_OF[fault], order.box, order.action, fault, at))
        if spoils:
            self.spoiled.add(order.unit)

    def reveal(self, code: str, cause: Literal["moved", "ferry", "pillage", "found", "ambush"]) -> None:
        unit = self.units[code]
        if unit.hidden:
            self.record(steps.Revealed("war.H3" if cause == "ambush" else "war.H2", code, unit.at, cause))

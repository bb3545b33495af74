"""The working state of a turn that is being resolved, which all of its stages share."""

from collections.abc import Hashable, Iterable, Mapping

from msgspec import Struct

from voevoda.base.codes import in_code_order
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.ability import Effect, EffectKind
from voevoda.war.rules.model.cards import Action, Box
from voevoda.war.rules.model.faults import FORGIVABLE, RULE_OF_FAULT, Fault
from voevoda.war.rules.model.position import Position
from voevoda.war.rules.model.rulings import AllowAction, Question, Ruling, VoidAction, box_subject
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.model.steps import RevealCause, Stage, Step
from voevoda.war.rules.turn.turn_rulings import TurnRulings


class Order(Struct, frozen=True, gc=False):
    """One box of a card, waiting to be carried out."""

    box: Box
    faction: str
    action: Action
    written: Action  # what the player wrote, which differs from the action if a ruling changed it
    unit: str  # the head of its card, which is a unit's code unless it is a global form's
    on_form: bool  # whether it is written on a global form

    @property
    def subject(self) -> Hashable:
        """The subject under which rulings on this order are found."""
        return box_subject(self.box, self.written)


class Resolution:
    """The position, the steps and the questions of a turn so far.

    A stage looks at `position`, decides what happens, and passes each step to `record`. That is the only way in which
    it changes the game.
    """

    def __init__(self, game: Game, rulings: Iterable[Ruling], forfeits: Mapping[str, steps.BanBroken]) -> None:
        # The game as the turn began.
        self.game = game
        self.board = game.board
        self.stances = game.stances

        # The game as it is now, and how it came to be so.
        self.position = Position(game)
        self.units = self.position.units
        self.steps: list[Step] = []
        self.spoiled: set[str] = set()  # the units that have had a void action, so that their later ones are void (T3)

        # The master's part.
        self.rulings = TurnRulings(rulings)
        self.has_rulings = bool(self.rulings)  # most turns have none, and need not make subjects to look for
        self.questions: list[Question] = []
        self.written_actions: dict[Box, Action] = {}  # what the player wrote in each box that a ruling has changed

        # Broken bans (N2).
        self.forfeits = forfeits  # by unit, the broken ban for which its whole card is discarded
        self.new_forfeits: dict[str, steps.BanBroken] = {}  # new forfeits, for which the turn must be played again
        self.sent_back: set[str] = set()  # the units whose cards the master has been asked to send back

        # Cards that are played more than once in the turn (A3).
        self.named_targets: dict[str, set[tuple[str, str]]] = {}  # by serial, the targets that have been named
        # By serial and kind of effect: each thing that has been touched, and the box that touched it.
        self.touched: dict[tuple[str, EffectKind], dict[tuple[str, ...], Box]] = {}

        self.moved_after_battles: set[str] = (
            set()
        )  # the units that a card moved after the battles, which capture nothing

        self.spares_units = False  # whether cards weaken and destroy nobody, as in a forecast that players will see

        # How far the turn has come.
        self.phase = 0
        self.is_acting = True  # until the last phase is over
        self.is_fighting = True  # until the last battle is over
        self._unrecorded_stage: steps.StageBegan | None = None

    def game_now(self) -> Game:
        """Return the game as the steps so far have left it. It shares its state with the position."""
        return Game(self.board, self.game.rules, self.position.state)

    def starts_next_turn(self, effect: Effect) -> bool:
        """Return whether an effect that begins now is too late for this turn, and counts from the next (X4)."""
        hinders_or_allows = effect.kind in ("ban", "allow", "travel") or (
            effect.kind == "actions" and effect.amount < 0
        )
        if hinders_or_allows:
            return self.phase > 1 or not self.is_acting
        if effect.kind == "actions":
            return not self.is_acting
        if effect.kind in ("hide", "reveal", "report", "ask"):
            return False
        return not self.is_fighting

    # Recording steps.

    def begin_stage(self, stage: Stage, phase: int = 0) -> None:
        """Begin a stage. It is recorded with its first step, so a stage in which nothing happens leaves no trace."""
        self.phase = max(self.phase, phase)
        self._unrecorded_stage = steps.StageBegan("war.T1", stage, phase)

    def end_stages(self) -> None:
        """Let the steps that follow begin no stage, even if nothing has happened in the last one."""
        self._unrecorded_stage = None

    def record(self, step: Step) -> None:
        """Apply a step to the position, and add it to the turn."""
        if stage_began := self._unrecorded_stage:
            self._unrecorded_stage = None
            self.record(stage_began)
        self.position.apply(step)
        self.steps.append(step)

    def record_deaths(self, step: steps.Battle | steps.Disbanded | steps.Destroyed) -> None:
        """Record a step in which units are lost, and then a step for each item that they drop (X7)."""
        items = self.position.state.items
        if not items:
            self.record(step)
            return
        dead = step.dead if isinstance(step, steps.Battle) else [step.unit]
        bearers = {code: item.bearer for code, item in items.items() if item.bearer and item.bearer in dead}
        self.record(step)
        for code in in_code_order(bearers):
            item = items[code]
            self.record(steps.ItemDropped("abilities.X7", code, item.name, bearers[code], item.at))

    def void(self, order: Order, fault: Fault, *, spoils: bool = True) -> None:
        """Record that an order is void. If it spoils, its unit's later actions are void too (T3)."""
        at = None if order.on_form else self.position.place_of(order.unit)
        self.record(steps.Voided(RULE_OF_FAULT[fault], order.box, order.action, fault, at))
        if spoils:
            self.spoiled.add(order.unit)

    def skip_if_destroyed(self, order: Order) -> bool:
        """Return whether a card has destroyed the order's unit, and if so record that the order is dropped (X12)."""
        if order.unit in self.units or order.on_form:
            return False
        self.record(steps.Skipped("abilities.X12", order.box, order.action, "destroyed"))
        return True

    def reveal(self, code: str, cause: RevealCause, finders: tuple[steps.Finder, ...] = ()) -> None:
        """Record that a unit is revealed, if it is hidden (H2, H3)."""
        unit = self.units[code]
        if unit.hidden:
            rule = "war.H3" if cause == "ambush" else "war.H2"
            self.record(steps.Revealed(rule, code, unit.at, cause, finders))

    # Following the master's rulings (T5). Each of these records any ruling that it relies on.

    def follow_ruling(self, ruling: Ruling) -> None:
        """Record that the turn follows a ruling, unless that is recorded already."""
        if not self.rulings.is_used(ruling):
            self.rulings.mark_used(ruling)
            self.record(steps.Overruled("war.T5", ruling))

    def forgives(self, order: Order, fault: Fault) -> bool:
        """Return whether the master has allowed this order in spite of this fault."""
        if not self.has_rulings:
            return False
        ruling = self.rulings.find(AllowAction, order.subject)
        if ruling is None or fault not in FORGIVABLE:
            return False
        self.follow_ruling(ruling)
        return True

    def first_fault(self, order: Order, faults: Iterable[Fault]) -> Fault | None:
        """Return the first of an order's faults that is not forgiven."""
        for fault in faults:
            if not self.forgives(order, fault):
                return fault
        return None

    def voided_by_master(self, order: Order) -> bool:
        """Return whether the master has ruled this order void."""
        if not self.has_rulings:
            return False
        ruling = self.rulings.find(VoidAction, order.subject)
        if ruling is None:
            return False
        self.follow_ruling(ruling)
        return True

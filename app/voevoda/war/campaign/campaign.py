"""An open War campaign."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.maps.model.board import Board
from voevoda.maps.model.geometry import MapGeometry
from voevoda.storage.campaign import BaseCampaign
from voevoda.storage.draft import PlayedTurn
from voevoda.war.campaign.acts import act_for_deeds, first_to_depend_on
from voevoda.war.campaign.clock import Clock
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import CardEntered, DeedDone, Edit, HandedOver, Sender, sender_of
from voevoda.war.campaign.lateness import Verdict, count_new, with_verdict
from voevoda.war.campaign.log import Log
from voevoda.war.campaign.seats import Seats
from voevoda.war.rules.computer.styles import Style
from voevoda.war.rules.model import new_codes
from voevoda.war.rules.model.deeds import Deed, FactionDeed
from voevoda.war.rules.model.invariants import broken_invariants
from voevoda.war.rules.model.people import new_id
from voevoda.war.rules.model.position import replay
from voevoda.war.rules.model.state import Game, Prelude
from voevoda.war.rules.model.turn import Turn
from voevoda.war.rules.visibility.secrecy import make_bulletin, opening_report, turn_report
from voevoda.war.rules.visibility.view import Bulletin, Report

if TYPE_CHECKING:  # shapely is slow to load
    from voevoda.war.campaign.relocation import Relocation, RelocationQuestion


class Campaign(BaseCampaign[Log, Edit, Draft, Game, Turn]):
    """Adds to what every campaign can do the parts that only War has: deeds, new codes, reports and changes of map."""

    log_type = Log
    draft_type = Draft
    _bulletin: Bulletin | None = None
    _bulletin_commit = 0  # the commit that `_bulletin` tells of
    _opening_seats = Seats()
    _seats_opening = 0  # the commit, or the start, as of which `_opening_seats` stand

    @cached_property
    def clock(self) -> Clock:
        """The schedule of cycles, and the current turn's deadline."""
        return Clock(self.log.store, lambda: self.turn)

    def _open_turn(self, turn: int) -> None:
        self.clock.open_turn(turn)
        if self.seats.styles or self.draft.set_aside:
            self._play_computer_in_new_turn(turn)

    @property
    def seats(self) -> Seats:
        """The factions that the computer plays in the current turn."""
        return self._seats_of_all().in_game(self.game)

    def _seats_of_all(self) -> Seats:
        """Return the seats, with those of the factions that have retired."""
        if self._seats_opening != self._opening:
            turns = sorted(turn for turn in self.log.turns_with("handed-over") if turn < self.turn)
            self._opening_seats = Seats().after(edit for turn in turns for edit in self.draft_of(turn).handovers)
            self._seats_opening = self._opening
        return self._opening_seats.after(self.draft.handovers)

    def _play_computer_in_new_turn(self, turn: int) -> None:
        """Have the computer write for the turn that a commit is opening. The campaign has not caught up with it yet."""
        entries = self.log.entries_up_to(self.log.head)
        draft = Draft(entries.acts)
        opening = self.log.game(entries.opening)
        seats = self._seats_of_all().after(draft.handovers).in_game(draft.apply_changes(opening))
        # What it wrote before a commit was taken back has come back, and was meant for another position.
        styles = dict.fromkeys((entry.computer_for for entry in draft.typed if entry.computer_for), "")
        if not seats.learner:  # against a learner it writes last, so that there is nothing to hide meanwhile
            styles |= seats.styles
        if styles:
            self.log.append(turn, [self._computer_act(draft, opening, styles)])

    def _computer_act(self, draft: Draft, opening: Game, styles: Mapping[str, Style]) -> list[Edit]:
        from voevoda.war.campaign.computer_act import computer_act  # most campaigns never need the player

        return computer_act(draft, opening, styles, self.log.secret)

    def hand_over(self, styles: Mapping[str, Style]) -> None:
        """Hand factions to the computer, which writes for them in the same act. An empty style takes one back."""
        act = self._computer_act(self.draft, self._game_after_last_turn, styles)
        self._append([HandedOver(dict(styles)), *act], self._head)

    def play_computer(self) -> None:
        """Have the computer buy and write afresh for all of its factions, as one act."""
        if styles := self.seats.styles:
            self._append(self._computer_act(self.draft, self._game_after_last_turn, styles), self._head)

    def broken_invariants(self, game: Game) -> Iterator[str]:
        """Yield each thing in the game that the rules can never lead to."""
        return broken_invariants(game)

    def steps_give_result(self, turn: Turn) -> bool:
        """Return whether a turn's steps, done to its start, give its end."""
        # No step changes who is who, and an older turn's people are worked out from what it has left them.
        return replace(replay(turn.before, turn.steps), people=turn.state.people) == turn.state

    def geometry(self, board: Board | None = None) -> MapGeometry:
        """Return the shapes of one of the campaign's maps, by default the current one."""
        board = board or self.game.board
        return self.log.geometry(board.edition)

    def played(self, turn: int) -> PlayedTurn[Draft, Turn]:
        """Return a committed turn, with what its reports need to tell of the changes that were made before it."""
        return self.played_up_to(self._commit_of(turn))

    def played_up_to(self, commit: int) -> PlayedTurn[Draft, Turn]:
        """Return the turn that a commit ended, even on a line of history that the campaign has left."""
        draft = self._draft_before(commit)
        before = self._played_from(commit, draft)
        return PlayedTurn(draft, draft.stored_turn(before, self.log.steps(commit), self.log.game(commit)))

    def _draft_before(self, commit: int) -> Draft:
        return Draft(self.log.entries_up_to(self.log.parent(commit)).acts)

    def _played_from(self, commit: int, draft: Draft) -> Game:
        """Return the stored game that a commit's turn was played from, with the prelude that it had then."""
        game = self.log.played_from(commit)
        if not draft.changes:
            return game
        opening = self.log.game(self.log.openings(commit)[game.state.turn])
        dealings = tuple(deed for deed in draft.deeds if isinstance(deed, FactionDeed))
        return replace(game, prelude=Prelude(opening, dealings))

    def bulletin(self) -> Bulletin:
        """Return everyone's news of the last committed turn. Nothing that has been entered since is in it."""
        if self._bulletin is None or self._bulletin_commit != self._opening:
            before = self._game_after_last_turn
            if self.turn > 1:
                before = self._played_from(self._opening, self._draft_before(self._opening))
            self._bulletin = make_bulletin(before, self._game_after_last_turn)
            self._bulletin_commit = self._opening
        return self._bulletin

    def reports(self, turn: int | None = None) -> list[Report]:
        """Return each faction's report of a turn, by default the last committed. Turn 0 is the opening position."""
        if turn is None:
            turn = self.turn - 1
        if turn == 0:
            game = self.game_at(1)
            return [opening_report(game, faction) for faction in game.state.factions]
        played = self.played(turn).turn
        return [turn_report(played, faction) for faction in played.state.factions]

    def new_person_id(self, name: Name, also: Collection[str] = ()) -> str:
        """Return an id for a new person of this name, which no person or faction has and which is not in `also`."""
        state = self.game.state
        return new_id(name, [*state.people, *state.factions, *also])

    def record_cards(self, entries: Sequence[CardEntered]) -> int:
        """Store cards as one act where nobody can be asked about lateness, and return how many are marked as late."""
        verdict: Verdict = "late" if self.clock.is_late() else "in time"
        new_cards = count_new(entries, self.draft)
        self.record(with_verdict(entries, verdict, self.draft))
        return new_cards if verdict == "late" else 0

    def do_deeds(self, *deeds: Deed, sender: Sender | None = None) -> None:
        """Do the deeds and store them as one act, which one undo takes back. If any cannot be done, none is."""
        act = act_for_deeds(self.game, self.draft.cards.values(), deeds)
        if sender:
            act = [replace(edit, sender=sender) if isinstance(edit, DeedDone) else edit for edit in act]
        self._append(act, self._head)

    def undo_act(self, place: int) -> None:
        """Take back one act, unless a later one depends on it."""
        if dependent := first_to_depend_on(place, self.draft.acts, self._game_after_last_turn):
            if sender := sender_of(dependent):
                problem = _("A later entry by phone depends on this one ({name}). Undo that first.", name=sender.name)
            else:
                problem = _("A later entry of yours depends on this one. Undo that first.")
            raise RefusalError(problem)
        super().undo_act(place)

    def new_unit_code(self, also: Collection[str] = (), *, counter: str = "") -> str:
        """Return a code for a new unit, which nothing in the campaign has had and which is not in `also`.

        Each counter draws its codes in an order of its own, so that two forms that are open at once differ.
        """
        state = self.game.state
        taken = [*state.units, *state.fallen, *state.items, *also]
        return new_codes.unit_code(self.log.secret + counter, self.game.board, taken)

    def new_serial(self, also: Collection[str] = (), *, counter: str = "") -> str:
        """Return a serial for a new operation card, which no card has and which is not in `also`."""
        return new_codes.card_serial(self.log.secret + counter, [*self.game.state.cards, *also])

    def new_enterprise_id(self, county: str, number: int = 0) -> str:
        """Return an id for a new enterprise. Several that are made in one act each need their own number."""
        return new_codes.enterprise_id(self.log.secret, county, (self._head, number))

    def change_map(self, relocation: "Relocation", answers: Mapping["RelocationQuestion", str]) -> None:
        """Play this turn, and those after it, on an edited map."""
        world = relocation.playable
        with self._changing(self._head):
            edition = self.log.store.next_id("maps")
            self.log.add_map(replace(world.board, edition=edition), world.geometry)
            self.log.append(self.turn, [relocation.edits(answers, edition)])
        self.refresh()

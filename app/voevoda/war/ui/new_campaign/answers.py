"""What the master has chosen so far for a new campaign."""

import secrets
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import UNSET
from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.maps.edit.attributes import best_connected_county
from voevoda.maps.edit.sector_table.filling import clean_name
from voevoda.maps.model.editable_map import EditableMap
from voevoda.war.files.faction_ids import with_id_from_name
from voevoda.war.files.kit_warnings import kit_warnings
from voevoda.war.files.ready_rules import ReadyRules, bundled_rules
from voevoda.war.files.starting_kit import Kit, KitItem, Seat, default_seats, kit_items, starting_game
from voevoda.war.rules.model.deeds import ChangeCounty, changes_in
from voevoda.war.rules.model.rule_problems import rule_problems
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.state import Game
from voevoda.war.text.names import comma_list

_MOST_NAMED = 12  # of the painted counties that the map no longer has


@dataclass
class GuidedStartAnswers:
    """The answers of the guided start. Unlike its widgets, they outlive a change of language and a step back.

    What the master has put in a kit or painted is kept even while the rules or the map have no place for it.
    """

    editable_map: EditableMap = field(default_factory=EditableMap)
    seats: list[Seat] = field(default_factory=list)
    title: str = ""
    chosen_set: int = 0  # its place in `sets`
    kit_changes: dict[KitItem, int] = field(default_factory=dict)  # how the common kit differs from the set's
    strokes: list[list[ChangeCounty]] = field(default_factory=list)  # what was painted or pasted, in order
    secret: str = field(default_factory=secrets.token_hex)
    # The capitals that were chosen here, by province. An empty code means that the province is to have none.
    capitals: dict[str, str] = field(default_factory=dict)
    _changed_rules: Rules | None = None
    _former_names: dict[KitItem, Name] = field(default_factory=dict)  # of all that the earlier rules had

    # The map and the factions

    @property
    def possible_homes(self) -> list[str]:
        """The provinces in which a faction could begin: those that have counties."""
        return [province for province, counties in self.editable_map.counties_of.items() if counties]

    def use_map(self, editable_map: EditableMap) -> None:
        """Go on with this map, and keep whichever answers still fit it."""
        has_other_provinces = editable_map.provinces.keys() != self.editable_map.provinces.keys()
        if not self.seats or (has_other_provinces and not self.has_own_kits and not self.strokes):
            self.seats = default_seats(editable_map.board)
        self.editable_map = editable_map
        homes = self.possible_homes
        self.seats = [seat if seat.home in homes else seat._replace(home="") for seat in self.seats]

        # An imported map seldom has capitals, and without them the game would have no forts.
        suggested = {} if editable_map.capitals else {home: best_connected_county(editable_map, home) for home in homes}
        for province, code in (suggested | self.capitals).items():
            needs_capital = province in homes and not editable_map.provinces[province].capital
            if needs_capital and code in ("", *editable_map.counties_of[province]):
                self._put_capital_on_map(province, code)

    def choose_capital(self, province: str, code: str) -> None:
        """Make this county its province's capital or, with an empty code, leave the province without one."""
        self.capitals[province] = code
        self._put_capital_on_map(province, code)

    def _put_capital_on_map(self, province: str, code: str) -> None:
        changed = replace(self.editable_map.provinces[province], capital=code or None)
        self.editable_map = self.editable_map.with_province(changed)

    def delete_faction(self, index: int) -> None:
        """Delete a faction, and take back the counties that were painted for it, since its id may be used again."""
        faction = self.seats.pop(index).faction.id
        strokes = []
        for stroke in self.strokes:
            changes = [replace(change, holder=UNSET) if change.holder == faction else change for change in stroke]
            strokes.append([change for change in changes if changes_in(change)])
        self.strokes = [stroke for stroke in strokes if stroke]

    @property
    def painted(self) -> list[ChangeCounty]:
        """The changes of all the strokes, in the counties that the map has."""
        counties = set(self.editable_map.board.counties)
        return [change for stroke in self.strokes for change in stroke if change.code in counties]

    # The house rules

    @cached_property
    def sets(self) -> list[ReadyRules]:
        """The sets of house rules on offer: the program's own, and then the files that the master has opened."""
        return bundled_rules()

    @property
    def rules(self) -> Rules:
        """The chosen set's rules, with the master's changes."""
        return self._changed_rules or self.sets[self.chosen_set].rules

    @property
    def has_changed_rules(self) -> bool:
        """Whether the rules differ from those of the chosen set."""
        return self.rules != self.sets[self.chosen_set].rules

    def change_rules(self, rules: Rules) -> None:
        """Go on with these rules, which the master has made from the chosen set."""
        self._former_names |= kit_items(self.rules)
        self._changed_rules = rules

    def choose_set(self, chosen: ReadyRules) -> None:
        """Go on with a set's rules as they come. The lines of the kit that the master has changed stay as they are."""
        self._former_names |= kit_items(self.rules)
        if chosen not in self.sets:
            self.sets.append(chosen)
        self.chosen_set = self.sets.index(chosen)
        self._changed_rules = None

    # The kits

    @property
    def kit(self) -> Kit:
        """The kit of every faction, but for the lines in which one has a number of its own."""
        return {**self.sets[self.chosen_set].kit, **self.kit_changes}

    @property
    def has_own_kits(self) -> bool:
        """Whether any faction has a number of its own."""
        return any(seat.own_kit for seat in self.seats)

    def put_in_kit(self, item: KitItem, count: int | None) -> None:
        """Change a line of the common kit. With no count, it goes back to the set's."""
        if count is None or count == self.sets[self.chosen_set].kit.get(item, 0):
            self.kit_changes.pop(item, None)
        else:
            self.kit_changes[item] = count

    def put_in_own_kit(self, index: int, item: KitItem, count: int | None) -> None:
        """Change a line of one faction's kit. With no count, or with the common one, it follows the common kit."""
        own_kit = dict(self.seats[index].own_kit)
        if count is None or count == self.kit.get(item, 0):
            own_kit.pop(item, None)
        else:
            own_kit[item] = count
        self.seats[index] = self.seats[index]._replace(own_kit=own_kit)

    def make_kits_equal(self) -> None:
        """Give every faction the common kit."""
        self.seats = [seat._replace(own_kit={}) for seat in self.seats]

    # The game that the answers would make

    @property
    def is_begun(self) -> bool:
        """Whether the master has changed anything that would be a pity to lose."""
        return (
            bool(self.title or self.kit_changes or self.strokes or self.chosen_set)
            or self.seats != default_seats(self.editable_map.board)
            or self.has_changed_rules
        )

    def with_final_ids(self) -> "GuidedStartAnswers":
        """Return these answers with each faction's id made from its name. Until then an id outlives any renaming."""
        factions = [replace(seat.faction, id="") for seat in self.seats]
        for index, faction in enumerate(factions):
            factions[index] = with_id_from_name(faction, factions[:index] + factions[index + 1 :])
        new_ids: dict[object, str] = {seat.faction.id: new.id for seat, new in zip(self.seats, factions, strict=True)}
        final = copy(self)
        final.seats = [seat._replace(faction=new) for seat, new in zip(self.seats, factions, strict=True)]
        final.strokes = [
            [replace(change, holder=new_ids.get(change.holder, change.holder)) for change in stroke]
            for stroke in self.strokes
        ]
        return final

    def make_game(self) -> Game:
        """Return the game as it would begin, or refuse answers that cannot make one."""
        if not all(seat.faction.name for seat in self.seats):
            raise RefusalError(_("A faction needs a name."))
        if causes := [cause for _path, cause in rule_problems(self.rules)]:
            raise RefusalError(*causes)
        title = Name(clean_name(self.title) or _("The War"))
        board = self.editable_map.board
        return starting_game(board, title, self.seats, self.kit, self.rules, self.secret, painted=self.painted)

    def warnings(self, game: Game) -> list[str]:
        """Return what of the answers is not in the game that was made from them, and what is amiss with its kits."""
        warnings = []
        items = kit_items(self.rules)
        wanted = (item for seat in self.seats for item, count in seat.whole_kit(self.kit).items() if count)
        if gone := [str(self._former_names[item]) for item in dict.fromkeys(wanted) if item not in items]:
            warnings.append(
                _("Left out of the kit, since these rules do not have them: {things}.", things=comma_list(gone))
            )
        painted_codes = {change.code for stroke in self.strokes for change in stroke}
        if lost := in_code_order(painted_codes - game.state.counties.keys()):
            codes = comma_list(lost[:_MOST_NAMED]) + ("…" if len(lost) > _MOST_NAMED else "")
            warnings.append(_("Painted, but no longer counties of the map: {codes}.", codes=codes))
        return warnings + kit_warnings(game, self.seats, self.kit)

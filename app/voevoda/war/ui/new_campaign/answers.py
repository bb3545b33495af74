"""What the master has chosen so far for a new campaign."""

import secrets
from dataclasses import dataclass, field

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.maps.edit.attributes import best_connected_county
from voevoda.maps.edit.sector_table.filling import clean_name
from voevoda.maps.model.editable_map import EditableMap
from voevoda.war.files.starting_kit import DEFAULT_KIT, Seat, default_seats, starting_game
from voevoda.war.rules.model.rules import Rules, default_rules
from voevoda.war.rules.model.state import Game


@dataclass
class GuidedStartAnswers:
    """The answers of the guided start. Unlike its widgets, they outlive a change of language and a step back."""

    editable_map: EditableMap = field(default_factory=EditableMap)
    seats: list[Seat] = field(default_factory=list)
    title: str = ""
    kit: dict[str, int] = field(default_factory=DEFAULT_KIT.copy)
    rules: Rules = field(default_factory=default_rules)
    secret: str = field(default_factory=secrets.token_hex)
    # The capitals that were chosen here, by province. An empty code means that the province is to have none.
    capitals: dict[str, str] = field(default_factory=dict)

    @property
    def possible_homes(self) -> list[str]:
        """The provinces in which a faction could begin: those that have counties."""
        return [province for province, counties in self.editable_map.counties_of.items() if counties]

    def use_map(self, editable_map: EditableMap) -> None:
        """Go on with this map, and keep whichever answers still fit it."""
        if not self.seats or editable_map.provinces.keys() != self.editable_map.provinces.keys():
            self.seats = default_seats(editable_map.board)
        self.editable_map = editable_map
        homes = self.possible_homes
        self.seats = [seat if seat.home in homes else Seat(seat.faction) for seat in self.seats]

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

    @property
    def is_begun(self) -> bool:
        """Whether the master has changed anything that would be a pity to lose."""
        return (
            self.title != ""
            or self.seats != default_seats(self.editable_map.board)
            or self.kit != DEFAULT_KIT
            or self.rules != default_rules()
        )

    def make_game(self) -> Game:
        """Return the game as it would begin, or refuse answers that cannot make one."""
        if not all(seat.faction.name for seat in self.seats):
            raise RefusalError(_("A faction needs a name."))
        if any(kind.weakest > kind.strongest for kind in self.rules.kinds.values()):
            raise RefusalError(_("A kind's least strength cannot be above its greatest."))
        title = Name(clean_name(self.title) or _("The War"))
        return starting_game(self.editable_map.board, title, self.seats, self.kit, self.rules, self.secret)

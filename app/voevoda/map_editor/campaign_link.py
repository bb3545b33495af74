"""What the map editor needs from the rule set whose maps it edits. The editor itself knows no rules."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from PySide6.QtWidgets import QWidget

from voevoda.map_editor.game_overlay import GameOverlay
from voevoda.maps.edit.journal import MapOrigin
from voevoda.maps.model.editable_map import EditableMap
from voevoda.ui.mode import Mode
from voevoda.ui.widgets import Callback


class Traveller(NamedTuple):
    """A kind of unit, as far as its reach on a map depends on it."""

    key: str
    name: Callable[[], str]  # in the language in use, which may change while the editor is open
    is_ship: bool
    moves: int  # in a turn


class MapRules(NamedTuple):
    """The few rules that show on a map with no game on it."""

    capital_fort: int  # the fort of a capital for which the map gives none
    travellers: tuple[Traveller, ...]


class CampaignMap(NamedTuple):
    """The map of the open campaign, ready to be edited."""

    editable_map: EditableMap
    origin: MapOrigin
    rules: MapRules
    game: GameOverlay


class CampaignLink(Protocol):
    """The way from a map to a campaign, and back."""

    def default_rules(self) -> MapRules:
        """Return the rules for a map that belongs to no campaign."""

    def open_origin(self) -> MapOrigin | None:
        """Return which map the open campaign has, or None if none is open whose map the master may edit now."""

    def read_open_map(self) -> CampaignMap:
        """Read the open campaign's map. It is called in another thread."""

    def hide_secrets(self) -> bool:
        """Switch the open campaign to its public view. Return False if no campaign is open."""

    def has_secrets(self) -> bool:
        """Return whether a campaign is open under the editor."""

    def guided_start(self, editor: Mode, editable_map: EditableMap, origin: MapOrigin) -> Mode:
        """Return the mode that makes a new campaign on this map, or refuse a map that cannot be played."""

    def open_trial(self, editor: Mode, editable_map: EditableMap, origin: MapOrigin) -> None:
        """Offer trial games on this map, with its campaign's position if it has one, or else tell why not."""

    def ask_to_apply(
        self,
        editable_map: EditableMap,
        origin: MapOrigin,
        flaws: int,
        show_form: Callable[[QWidget | None], object],
        applied: Callback,
    ) -> None:
        """Offer a form that carries the open campaign over to this map, and call `applied` once that is done."""

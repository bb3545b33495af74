"""The choice of how the map is coloured and what is laid over it, and the key that explains it."""

from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QMenu

from voevoda.base.language import _
from voevoda.painting.inks import faded, pen
from voevoda.painting.map.backdrop import look_of
from voevoda.painting.map.content import MapStyle, Treaty
from voevoda.ui.scale import DrawnWidget, scaled
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, row
from voevoda.war.rules.model import steps
from voevoda.war.ui.map_view import WarMapView
from voevoda.war.ui.session import WarSession

_MARGIN = 6
_KEY_WIDTH = 190
_KEY_PADDING = 8
_FAR_MORE_THAN_THE_GAP = 100  # the key's share of the map's height, beside that of the empty space under it


def _layer_titles() -> dict[str, str]:
    """Return what can be switched on, by the keys under which the preferences have it."""
    return {
        "provinces": _("Colour by province, and not by holder"),
        "enterprises": _("Enterprises"),
        "treaties": _("Treaties"),
        "conquests": _("Last turn's conquests"),
        "key": _("Legend"),
    }


class MapLayers:
    """A button in the map's corner with a menu of layers. Each layer shows only what the audience may know."""

    def __init__(self, session: WarSession, map_view: WarMapView, theme: Theme) -> None:
        self._session = session
        self._map = map_view
        self._theme = theme
        self.menu = QMenu(map_view)
        self.button = button(_("Layers"), self.open_menu, "small")
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the master may be in the middle of a card
        self._key = _Key(theme)
        layout = column(row(self.button, None), self._key, None, margin=_MARGIN)
        layout.setStretchFactor(self._key, _FAR_MORE_THAN_THE_GAP)
        map_view.setLayout(layout)
        self.refresh()

    def open_menu(self) -> None:
        """Offer the layers, with a tick beside those that are on."""
        self.menu.clear()
        titles = _layer_titles()
        if look_of(self._map.outlines, self._theme.inks):
            titles["drawn"] = _("The drawn map, and not the picture")
        for layer, title in titles.items():
            action = self.menu.addAction(title, partial(self.switch, layer))
            action.setCheckable(True)
            action.setChecked(layer in self._session.preferences.values.map_layers)
        self.menu.popup(self.button.mapToGlobal(self.button.rect().bottomLeft()))

    def switch(self, layer: str) -> None:
        """Switch a layer on or off, and remember that."""
        preferences = self._session.preferences
        preferences.change(map_layers=sorted(set(preferences.values.map_layers) ^ {layer}))
        self.refresh()

    def refresh(self) -> None:
        """Show the chosen layers of the campaign as it is now."""
        layers = self._session.preferences.values.map_layers
        style = MapStyle(
            fills_by_holder="provinces" not in layers,
            letters_provinces="provinces" in layers,
            colours_picture="provinces" in layers,
            shows_works="enterprises" in layers,
            treaties=self._treaties() if "treaties" in layers else (),
            conquests=self._conquests() if "conquests" in layers else (),
        )
        self._map.set_style(style)
        if self._map.shows_look != ("drawn" not in layers):
            self._map.shows_look = "drawn" not in layers
            self._map.update()
        if "key" in layers:
            self._key.show_key(self._session, style)
        self._key.setVisible("key" in layers)
        self._map.keep_clear_on_the_left(_KEY_WIDTH + _MARGIN if "key" in layers else 0)

    def _treaties(self) -> tuple[Treaty, ...]:
        """Return the treaties that the audience knows of. Only its two factions are told of one (F2)."""
        audience = self._session.audience
        game = self._session.game
        pairs = sorted({*game.state.peace, *game.state.alliances})
        return tuple(
            Treaty(one, other, is_alliance=game.stances.allied(one, other))
            for one, other in pairs
            if (audience.master or audience.faction in (one, other)) and not game.stances.at_war(one, other)
        )

    def _conquests(self) -> tuple[tuple[str, str | None], ...]:
        """Return the counties that changed hands in the last turn. Under fog only the master is shown them."""
        campaign = self._session.campaign
        is_known = self._session.audience.master or campaign.game.rules.settings.fog == "open"
        if campaign.turn == 1 or not is_known:
            return ()
        done = campaign.log.steps(campaign.opening_of(campaign.turn))
        return tuple((step.county, step.former) for step in done if isinstance(step, steps.Captured))


class _Key(DrawnWidget):
    """The key to the map's colours and symbols, on a plate over its left edge."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._inks = theme.inks

    def show_key(self, session: WarSession, style: MapStyle) -> None:
        from voevoda.war.painting.legend import Legend

        self._legend = Legend.for_map(session.view, style, _KEY_WIDTH - 2 * _KEY_PADDING, self._inks)
        # It has no least height, so that a long key is cut short and never makes the window grow.
        self.setFixedWidth(scaled(_KEY_WIDTH))
        self.setMaximumHeight(scaled(round(self._legend.height) + 2 * _KEY_PADDING))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with self.painter() as painter:
            painter.setPen(pen(self._inks.county_line, 1))
            painter.setBrush(faded(self._inks.land, 0.94))
            painter.drawRoundedRect(self.area.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            self._legend.paint(painter, QPointF(_KEY_PADDING, _KEY_PADDING))

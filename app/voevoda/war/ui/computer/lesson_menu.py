"""The first screen's way into a game against the computer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.ui.fields import swatch
from voevoda.ui.host import Host


def offer_factions(host: Host, under: QWidget) -> None:
    """List the demo's factions under a button. Choosing one begins a new game, with the rest played by the computer."""

    def show(factions: list[Faction]) -> None:
        from voevoda.war.campaign.demo import make_lesson

        menu = QMenu(under)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(_("Choose your faction")).setEnabled(False)
        for faction in factions:
            begin = partial(host.open_campaign_with, partial(make_lesson, faction.id))
            menu.addAction(swatch(faction.colour), str(faction.name), begin)
        menu.popup(under.mapToGlobal(under.rect().bottomLeft()))

    host.tasks.run(_read_factions, show)


def _read_factions() -> list[Faction]:
    from voevoda.war.campaign.demo import SCENARIO  # the first screen does without these
    from voevoda.war.files.scenario import read_scenario

    game, _geometry = read_scenario(SCENARIO)
    return [faction for faction in game.state.factions.values() if not faction.wild]

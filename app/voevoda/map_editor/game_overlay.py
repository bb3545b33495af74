"""Puts a campaign's holders and units on the map that is being edited."""

from typing import NamedTuple

from msgspec import structs

from voevoda.maps.analysis.sector_lineage import SectorLineage
from voevoda.maps.model.editable_map import EditableMap
from voevoda.painting.map.content import MapContent


class GameOverlay(NamedTuple):
    """What stands on a campaign's map, in the painter's own types, so that the editor need know no rules."""

    editable_map: EditableMap  # before any edit
    content: MapContent

    def laid_on(self, bare: MapContent, edited_map: EditableMap) -> MapContent:
        """Return the edited map's content with the game on it.

        A county that was cut from another has its holder. The units of a sector that is gone stand in the one that
        took most of its ground.
        """
        lineage = SectorLineage(self.editable_map, edited_map)
        counties = {}
        for code, county in bare.counties.items():
            held = self.content.counties.get(lineage.parents.get(code, code))
            counties[code] = structs.replace(county, holder=held.holder) if held else county
        lost = set(lineage.lost)
        tokens = {}
        for code, token in self.content.tokens.items():
            if token.at not in lost:
                tokens[code] = token
            elif heirs := lineage.heirs[token.at]:
                tokens[code] = structs.replace(token, at=heirs[0])
        return bare._replace(factions=self.content.factions, counties=counties, tokens=tokens)

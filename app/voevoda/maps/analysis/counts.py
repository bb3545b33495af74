"""Says in one line how large a map is."""

from voevoda.base.language import ngettext
from voevoda.maps.model.editable_map import EditableMap


def describe_counts(world: EditableMap) -> str:
    """Return the numbers of a map's provinces, counties, sea sectors and links, in words."""
    seas = sum(sector.sea for sector in world.sectors.values())
    counts = (
        ngettext("{n} province", "{n} provinces", len(world.provinces)),
        ngettext("{n} county", "{n} counties", len(world.sectors) - seas),
        ngettext("{n} sea sector", "{n} sea sectors", seas),
        ngettext("{n} link", "{n} links", world.link_count),
    )
    return ", ".join(counts)

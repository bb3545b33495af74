"""When a small city vanishes (R4.6, R8.3)."""

from voevoda.realm.rules.model.editor import WorldEditor
from voevoda.realm.rules.model.formulas import STEADY_HEALTH
from voevoda.realm.rules.model.world import City


def is_deserted(editor: WorldEditor, city: City) -> bool:
    """Return whether a city has too few residents to go on.

    Where fewer may found a city than a city needs, so small a one stands until it declines. Its growth is always cut
    to 0, so poor health counts as decline too.
    """
    rules = editor.rules
    if city.people >= rules.cities.least_residents:
        return False
    if not city.people or rules.least_founders >= rules.cities.least_residents:
        return True
    at_start = editor.before.cities.get(city.code)
    if at_start is None:
        return False
    return city.people < at_start.people or at_start.health < STEADY_HEALTH

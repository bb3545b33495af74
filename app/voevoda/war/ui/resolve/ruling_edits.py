"""The edits that store a ruling, and withdraw the earlier rulings that it displaces."""

from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.entries import Edit, RulingMade, RulingWithdrawn
from voevoda.war.rules.model.rulings import GiveCounty, Ruling, SetOutcome, SetSides, SetStrength, supersedes
from voevoda.war.rules.model.turn import Turn


def edits_for_ruling(ruling: Ruling, draft: Draft) -> list[Edit]:
    """Return the edits for a ruling that the master has made in the form."""
    return _edits(draft, new_rulings=[ruling], displacing=[ruling])


def edits_for_ruling_from_table(ruling: Ruling, draft: Draft, turn: Turn) -> list[Edit]:
    """Return the edits for a ruling on a battle that was fought with miniatures. It may decide the county too."""
    from voevoda.war.campaign.tabletop_battles import county_ruling_after  # shapely is slow to load

    new_rulings = [ruling]
    if isinstance(ruling, SetOutcome):
        ruling_on_county = county_ruling_after(ruling, draft, turn)
        if ruling_on_county:
            new_rulings.append(ruling_on_county)
    displacing = list(new_rulings)
    if isinstance(ruling, SetOutcome | SetStrength | SetSides):
        # What an earlier return from the table said of the county goes too.
        displacing += [GiveCounty(county, None, reason="") for county in ruling.place]
    return _edits(draft, new_rulings, displacing)


def _edits(draft: Draft, new_rulings: list[Ruling], displacing: list[Ruling]) -> list[Edit]:
    displaced = [old for old in draft.rulings if any(supersedes(new, old) for new in displacing)]
    return [*map(RulingWithdrawn, displaced), *map(RulingMade, new_rulings)]

"""The town crier's sentences. Most have several wordings, so that a long chronicle does not repeat itself.

A name is never declined, and no verb has to agree with one: it follows "the banner", "the county" or a colon.
"""

from collections import Counter
from collections.abc import Sequence

from voevoda.base.language import _, ngettext


def and_list(items: Sequence[str]) -> str:
    """Join the items as they are spoken, with "and" before the last."""
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}", others=", ".join(items[:-1]), last=items[-1])


def _quoted(names: Sequence[str]) -> str:
    return and_list([_("“{name}”", name=name) for name in names])


class Crier:
    """Takes each sentence's wordings in turn. The turn's number says which is first, so no choice tells a secret."""

    def __init__(self, turn: int) -> None:
        self._turn = turn
        self._uses: Counter[str] = Counter()

    def _next_of(self, topic: str, wordings: Sequence[str]) -> str:
        wording = wordings[(self._turn + self._uses[topic]) % len(wordings)]
        self._uses[topic] += 1
        return wording

    def capital_taken(self, county: str, province: str, faction: str) -> str:
        """Tell of a capital that has a new holder."""
        wordings = [
            _(
                "{county}, the capital of the province “{province}”, is now under the banner of “{faction}”.",
                county=county,
                province=province,
                faction=faction,
            ),
            _(
                "The banner of “{faction}” flies over the capital of the province “{province}”: {county}.",
                county=county,
                province=province,
                faction=faction,
            ),
        ]
        return self._next_of("capital", wordings)

    def conquest(self, faction: str, counties: Sequence[str]) -> str:
        """Tell of all the counties that one faction has taken."""
        listed = and_list(counties)
        count = len(counties)
        if count == 1:
            wordings = [
                _("The banner of “{faction}” rises over the county of {county}.", faction=faction, county=listed),
                _("The county of {county} has passed under the banner of “{faction}”.", faction=faction, county=listed),
                _("The hosts of “{faction}” have taken the county of {county}.", faction=faction, county=listed),
                _("The county of {county} has a new holder: “{faction}”.", faction=faction, county=listed),
            ]
            return self._next_of("conquest", wordings)
        number = ngettext("{n} county", "{n} counties", count)
        wordings = [
            _("The banner of “{faction}” rises over new lands: {counties}.", faction=faction, counties=listed),
            _(
                "{number} passed under the banner of “{faction}”: {counties}.",
                faction=faction,
                number=number,
                counties=listed,
            ),
            _(
                "The hosts of “{faction}” have taken {number}: {counties}.",
                faction=faction,
                number=number,
                counties=listed,
            ),
            _("The counties of {counties} have a new holder: “{faction}”.", faction=faction, counties=listed),
        ]
        return self._next_of("conquest", wordings)

    def former_holders(self, factions: Sequence[str], *, some_unheld: bool) -> str:
        """Tell whose the counties of a conquest were."""
        if not factions:
            wordings = [_("That land was nobody's."), _("No banner stood there before.")]
            return self._next_of("unheld", wordings)
        names = _quoted(factions)
        if len(factions) == 1:
            wordings = [
                _("The banner of {faction} is lowered there.", faction=names),
                _("The former holder was {faction}.", faction=names),
                _("The banner of {faction} stood there before.", faction=names),
            ]
        else:
            wordings = [
                _("The banners of {factions} are lowered there.", factions=names),
                _("The former holders were {factions}.", factions=names),
                _("The banners of {factions} stood there before.", factions=names),
            ]
        sentence = self._next_of("former", wordings)
        return sentence + " " + _("Some of that land was nobody's.") if some_unheld else sentence

    def provinces_united(self, faction: str, provinces: Sequence[str]) -> str:
        """Tell of the provinces that a faction has come to hold whole."""
        names = _quoted(provinces)
        if len(provinces) > 1:
            return _("Whole provinces are now under the banner of “{faction}”: {names}.", faction=faction, names=names)
        wordings = [
            _("The whole province {name} is now under the banner of “{faction}”.", faction=faction, name=names),
            _("The province {name} is united under the banner of “{faction}”.", faction=faction, name=names),
        ]
        return self._next_of("province", wordings)

    def landless(self, factions: Sequence[str]) -> str:
        """Tell of the factions that have lost their last counties."""
        if len(factions) == 1:
            return _("The banner of {faction} no longer flies over any county.", faction=_quoted(factions))
        return _("The banners of {factions} no longer fly over any county.", factions=_quoted(factions))

    def quiet_borders(self) -> str:
        """Tell of a turn with no conquest."""
        wordings = [_("All borders stand as they were."), _("No county has changed hands this turn.")]
        return self._next_of("quiet", wordings)

    def march(self, faction: str, places: str) -> str:
        """Tell where a faction's units have come over land."""
        wordings = [
            _("The hosts of “{faction}” are on the march: {places}.", faction=faction, places=places),
            _("The banner of “{faction}” is seen beyond its lands: {places}.", faction=faction, places=places),
            _("Riders bring word of the hosts of “{faction}”: {places}.", faction=faction, places=places),
        ]
        return self._next_of("march", wordings)

    def voyage(self, faction: str, places: str) -> str:
        """Tell where a faction's fleets have come."""
        wordings = [
            _("Sails under the flag of “{faction}” are sighted: {places}.", faction=faction, places=places),
            _("The flag of “{faction}” is seen at sea: {places}.", faction=faction, places=places),
            _("Fishermen tell of ships under the flag of “{faction}”: {places}.", faction=faction, places=places),
        ]
        return self._next_of("voyage", wordings)

"""What differs between two trials: in what was tried, and in what came of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from voevoda.base.language import _
from voevoda.documents.model import Line
from voevoda.war.rules.computer.styles import style_names
from voevoda.war.rules.trials.chance import FEWEST_TO_COMPARE, means_differ, shares_differ
from voevoda.war.rules.trials.result import Spread, TrialResult
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.rule_changes import changed_rules
from voevoda.war.text.trials.content import Finding
from voevoda.war.text.trials.wording import MEDIAN, decimal, per_cent, short_list, ware_name

Value = TypeVar("Value")

_MOST_LISTED = 12
_QUESTIONS_OF_A_FACTION = 3  # its leads, how often it is wiped out, and its counties
_QUESTIONS_OF_THE_WAR = 2  # the first contact, and the cards


def changes_tried(before: TrialResult, after: TrialResult) -> list[Line]:
    """Return a paragraph for each sort of thing that differs between two positions and their terms."""
    old = before.view
    new = after.view
    names = Names(new)
    groups = {
        _("Rules:"): changed_rules(old.rules, new.rules),
        _("Sectors:"): _added_and_removed(old.board.sectors, new.board.sectors),
        _("Links:"): _added_and_removed(map("–".join, old.board.links), map("–".join, new.board.links)),
        _("Forts:"): _changed(_forts(old), _forts(new), names.sector),
        _("Holders:"): _changed(_holders(old), _holders(new), names.sector, names.faction),
        _("Enterprises:"): _changed(_enterprises(old), _enterprises(new), names.sector),
        _("Treaties:"): _added_and_removed(_treaties(before), _treaties(after)),
        _("Factions:"): _changed_factions(before, after),
        _("Units:"): _added_and_removed(_units(old), _units(new)),
        _("Starting money:"): _changed(_money(before), _money(after), names.faction),
        _("Styles:"): _changed(before.terms.styles, after.terms.styles, names.faction, style_names().__getitem__),
        _("Terms:"): _changed(_terms(before), _terms(after), str),
    }
    texts = {lead: short_list(list(phrases), _MOST_LISTED, "; ") for lead, phrases in groups.items()}
    lines = [Line(f"{text}.", lead=lead) for lead, text in texts.items() if text]
    return lines or [Line(_("The rules, the map, the forces and the terms are the same."))]


def _changed(
    old: Mapping[str, Value], new: Mapping[str, Value], name: Callable[[str], str], words: Callable[[Value], str] = str
) -> Iterator[str]:
    for key, value in new.items():
        if key in old and old[key] != value:
            yield f"{name(key)}: {words(old[key])} → {words(value)}"


def _added_and_removed(old: Iterable[str], new: Iterable[str]) -> Iterator[str]:
    was = Counter(iter(old))
    now = Counter(iter(new))
    if added := list(now - was):
        yield _("added {things}", things=short_list(added, _MOST_LISTED))
    if removed := list(was - now):
        yield _("removed {things}", things=short_list(removed, _MOST_LISTED))


def _changed_factions(before: TrialResult, after: TrialResult) -> Iterator[str]:
    """Yield the factions that have come or gone. One that was only renamed is called by its new name in both."""
    factions = before.view.factions | after.view.factions
    old, new = ([str(factions[key].name) for key in result.tally.factions] for result in (before, after))
    return _added_and_removed(old, new)


def _treaties(result: TrialResult) -> list[str]:
    return [" — ".join(map(Names(result.view).faction, pair)) for pair in result.terms.treaties]


def _forts(view: View) -> dict[str, int]:
    return {code: county.fort for code, county in view.counties.items()}


def _holders(view: View) -> dict[str, str | None]:
    return {code: county.holder for code, county in view.counties.items()}


def _enterprises(view: View) -> dict[str, str]:
    """Return the kinds of each county's enterprises, with any income that one has of its own."""
    names = Names(view)
    by_county = {}
    for code, county in view.counties.items():
        kinds = []
        for enterprise in county.enterprises:
            own_income = "" if enterprise.income is None else f" ({names.goods(enterprise.income, signed=True)})"
            kinds.append(names.purchase(enterprise.kind) + own_income)
        by_county[code] = comma_list(sorted(kinds)) or "—"
    return by_county


def _units(view: View) -> list[str]:
    names = Names(view)
    return [f"{token.code} ({names.token(token)}, {token.at})" for token in view.tokens.values()]


def _money(result: TrialResult) -> dict[str, int]:
    return {key: tally.money[0].quantile(MEDIAN) for key, tally in result.tally.factions.items()}


def _terms(result: TrialResult) -> dict[str, int]:
    terms = result.terms
    return {
        _("number of games"): terms.games,
        _("number of turns"): terms.turns,
        _("first turn"): result.view.turn,
        _("seed of chance"): terms.seed,
    }


def changes_in_outcome(before: TrialResult, after: TrialResult) -> list[Finding]:
    """Return the differences in the outcome that are beyond chance, or else say that there is none."""
    if min(before.tally.games, after.tally.games) < FEWEST_TO_COMPARE:
        details = _("Each needs at least {games}.", games=FEWEST_TO_COMPARE)
        return [Finding(_("The trials have too few games to be compared."), details)]
    comparer = _Comparer(before, after)
    findings = [*comparer.factions(), *comparer.war(), *comparer.purchases()]
    if not findings:
        details = _("A small effect would need more games to show.")
        return [Finding(_("No difference in the outcome is beyond chance."), details)]
    if before.terms.turns != after.terms.turns:
        details = _("That alone may change the outcome.")
        findings.append(Finding(_("The games of the two trials differ in length."), details))
    return findings


class _Comparer:
    """Tests the figures that two trials have in common."""

    def __init__(self, before: TrialResult, after: TrialResult) -> None:
        self._before = before
        self._after = after
        self._players = [faction for faction in after.players if faction in before.players]
        self._wares = [ware for ware in after.wares_on_offer if ware in before.wares_on_offer]
        self._questions = _QUESTIONS_OF_A_FACTION * len(self._players) + _QUESTIONS_OF_THE_WAR

    def factions(self) -> Iterator[Finding]:
        before = self._before
        after = self._after
        names = Names(after.view)
        by_change = sorted(self._players, key=lambda key: -abs(after.share_led(key) - before.share_led(key)))
        for key in by_change:
            phrases = [
                *self._shares(_("leads"), before.share_led(key), after.share_led(key)),
                *self._shares(_("is wiped out"), before.share_wiped_out(key), after.share_wiped_out(key)),
                *self._means(_("counties at the end"), before.final_counties(key), after.final_counties(key)),
            ]
            if phrases:
                yield Finding(f"{names.faction(key)}:", "; ".join(phrases) + ".")

    def war(self) -> Iterator[Finding]:
        old = self._before.tally
        new = self._after.tally
        old_cards = old.cards[self._before.busiest_turn]
        new_cards = new.cards[self._after.busiest_turn]
        phrases = [
            *self._means(_("turns to the first contact"), old.first_contact, new.first_contact),
            *self._means(_("cards in the busiest turn"), old_cards, new_cards),
        ]
        if phrases:
            yield Finding(_("The war as a whole:"), "; ".join(phrases) + ".")

    def purchases(self) -> Iterator[Finding]:
        """Yield what is bought more or less often. The wares are tested apart, so as not to dull the other tests."""
        names = Names(self._after.view)
        phrases = []
        for ware in self._wares:
            old = self._before.tally.purchases_of(ware)
            new = self._after.tally.purchases_of(ware)
            if means_differ(old, new, questions=len(self._wares)):
                phrases.append(f"{ware_name(ware, names)} {decimal(old.mean())} → {decimal(new.mean())}")
        if phrases:
            yield Finding(_("Bought in a game:"), short_list(phrases, _MOST_LISTED, "; ") + ".")

    def _shares(self, what: str, old: float, new: float) -> Iterator[str]:
        if shares_differ(old, self._before.tally.games, new, self._after.tally.games, self._questions):
            yield f"{what} {per_cent(old)} → {per_cent(new)}"

    def _means(self, what: str, old: Spread, new: Spread) -> Iterator[str]:
        if means_differ(old, new, self._questions):
            yield f"{what} {decimal(old.mean())} → {decimal(new.mean())}"

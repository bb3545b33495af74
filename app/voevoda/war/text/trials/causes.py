"""Looks in a position for what may explain a faction's fate: the ways in which its start differs from the others'."""

from collections import Counter
from collections.abc import Callable
from statistics import median_low
from typing import NamedTuple

from voevoda.base.language import _, ngettext
from voevoda.war.rules.computer.styles import style_names
from voevoda.war.rules.model.facts import Enterprise
from voevoda.war.rules.model.goods import COINS
from voevoda.war.rules.trials.result import TrialResult
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.names import Names, comma_list

_LEAST_GAP = 0.2  # between a faction's figure and the others', as a share of the greater
_MOST_CAUSES = 3


class _Measure(NamedTuple):
    """Something that a faction starts with."""

    amount: Callable[[View, str], int]
    words: Callable[[int], str]
    is_asset: bool = True  # whether more of it is better


def _counties(view: View, faction: str) -> list[str]:
    return [code for code, county in view.counties.items() if county.holder == faction]


def _enterprises(view: View, faction: str) -> list[Enterprise]:
    return [enterprise for code in _counties(view, faction) for enterprise in view.counties[code].enterprises]


def _strength(view: View, faction: str) -> int:
    return sum(token.strength or 0 for token in view.tokens.values() if token.faction == faction)


def _income(view: View, faction: str) -> int:
    return sum(enterprise.income_under(view.rules).get(COINS, 0) for enterprise in _enterprises(view, faction))


def _raising_places(view: View, faction: str) -> int:
    kinds = view.rules.raising_enterprises
    return len([enterprise for enterprise in _enterprises(view, faction) if enterprise.kind in kinds])


def _holders_near(view: View, faction: str) -> Counter[str | None]:
    """Count by holder the counties within two steps over land, which is as far as an army goes in a turn."""
    reached = set(_counties(view, faction))
    for _step in range(2):
        reached = {code for code in view.board.around(reached) if code in view.counties}
    return Counter(view.counties[code].holder for code in reached)


def _neighbours(view: View, faction: str) -> int:
    holders = _holders_near(view, faction)
    return len([holder for holder in holders if holder and holder != faction and not view.factions[holder].wild])


_MEASURES = (
    _Measure(lambda view, faction: len(_counties(view, faction)), lambda n: ngettext("{n} county", "{n} counties", n)),
    _Measure(_strength, lambda n: _("a strength of {n}", n=n)),
    _Measure(_income, lambda n: _("an income of {n}", n=n)),
    _Measure(_raising_places, lambda n: ngettext("{n} place to raise units", "{n} places to raise units", n)),
    _Measure(
        lambda view, faction: _holders_near(view, faction)[None],
        lambda n: ngettext("{n} free county nearby", "{n} free counties nearby", n) if n else _("no free land nearby"),
    ),
    _Measure(_neighbours, lambda n: ngettext("{n} neighbour", "{n} neighbours", n), is_asset=False),
)


def likely_cause(result: TrialResult, faction: str, *, fares_well: bool) -> str:
    """Return the sentences that may explain why a faction fares well or badly. There may be none."""
    others = [other for other in result.players if other != faction]
    if not others:
        return ""
    sentences = []
    styles = result.terms.styles
    if all(styles[other] != styles[faction] for other in others):
        sentences.append(_("It alone has the style “{style}”.", style=style_names()[styles[faction]]))
    if facts := _telling_facts(result.view, faction, others, fares_well=fares_well):
        sentences.append(_("It starts with {facts}.", facts=comma_list(facts)))
    partners = [other for other in others if any({faction, other} == set(pair) for pair in result.terms.treaties)]
    if fares_well and 0 < len(partners) < len(others):
        names = [Names(result.view).faction(partner) for partner in partners]
        sentences.append(_("It has a treaty with: {factions}.", factions=comma_list(names)))
    return " ".join(sentences)


def _telling_facts(view: View, faction: str, others: list[str], *, fares_well: bool) -> list[str]:
    gaps = {}
    for measure in _MEASURES:
        own = measure.amount(view, faction)
        usual = median_low(measure.amount(view, other) for other in others)
        gap = (own - usual) / max(abs(own), abs(usual), 1)
        if measure.is_asset != fares_well:
            gap = -gap
        if gap >= _LEAST_GAP:
            gaps[_("{fact} (others have {usual})", fact=measure.words(own), usual=usual)] = gap
    return sorted(gaps, key=lambda fact: -gaps[fact])[:_MOST_CAUSES]

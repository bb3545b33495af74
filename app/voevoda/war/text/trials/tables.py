"""The tables of a trial's report. Where two trials are compared, a cell goes from the earlier to the later."""

import math
from collections.abc import Iterable

from voevoda.base.language import _
from voevoda.documents.model import Table
from voevoda.war.rules.computer.wares import Ware, price_of
from voevoda.war.rules.trials.result import TrialResult
from voevoda.war.text.names import Names, capitalised
from voevoda.war.text.trials.charts import Results
from voevoda.war.text.trials.wording import decimal, median_with_band, share_with_range, ware_name

_MOST_TURN_ROWS = 30
_ABSENT = "—"


def _cell(texts: Iterable[str]) -> str:
    """Join the trials' texts with an arrow. If they are the same, one is enough."""
    return " → ".join(dict.fromkeys(texts))


def fates_table(result: TrialResult) -> Table:
    """Return how each faction ends, for a reader who has no charts."""
    games = result.tally.games
    names = Names(result.view)
    rows = [
        (
            names.faction(faction),
            share_with_range(result.share_led(faction), games) if faction in result.players else "",
            share_with_range(result.share_wiped_out(faction), games),
            median_with_band(result.final_counties(faction)),
        )
        for faction in result.tally.factions
    ]
    return Table((_("Faction"), _("Leads at the end"), _("Is wiped out"), _("Counties")), (31, 23, 23, 23), rows)


def workload_table(results: Results) -> Table:
    """Return each turn's work. In a long trial a row stands for several turns, and tells of the busiest of them."""
    numbers = sorted({result.turn_number(turn) for result in results for turn in result.played_turns})
    step = math.ceil(len(numbers) / _MOST_TURN_ROWS)
    rows = []
    for start in range(0, len(numbers), step):
        span = numbers[start : start + step]
        title = str(span[0]) if len(span) == 1 else f"{span[0]}–{span[-1]}"
        work = [_work_in(span, result) for result in results]
        rows.append((title, *map(_cell, zip(*work, strict=True))))
    turn_heading = _("Turn") if step == 1 else _("Busiest of turns")
    columns = (turn_heading, _("Cards"), _("Purchases"), _("Battles"), _("Units lost"))
    return Table(columns, (15, 25, 20, 20, 20), rows)


def _work_in(numbers: list[int], result: TrialResult) -> list[str]:
    tally = result.tally
    courses = (tally.cards, tally.purchases, tally.battles, tally.losses)
    turns = [turn for turn in result.played_turns if result.turn_number(turn) in numbers]
    if not turns:
        return [_ABSENT for _course in courses]
    busiest = max(turns, key=lambda turn: tally.cards[turn].mean())
    return [median_with_band(course[busiest]) for course in courses]


def purchases_table(results: Results) -> Table:
    """Return all that is on sale, with what is bought most at the top."""
    offers = [result.wares_on_offer for result in results]
    titles = {
        ware: capitalised(ware_name(ware, Names(result.view)))
        for result, wares in zip(results, offers, strict=True)
        for ware in wares
    }
    rows = []
    for ware in sorted(titles, key=lambda ware: -results[-1].tally.purchases_of(ware).mean()):
        trade = [
            _trade_in(ware, result) if ware in wares else (_ABSENT, _ABSENT)
            for result, wares in zip(results, offers, strict=True)
        ]
        rows.append((titles[ware], *map(_cell, zip(*trade, strict=True))))
    return Table((_("Thing on sale"), _("Price"), _("Bought in a game, on average")), (42, 26, 32), rows)


def _trade_in(ware: Ware, result: TrialResult) -> tuple[str, str]:
    price = Names(result.view).goods(price_of(result.view.rules, ware))
    per_game = result.tally.purchases_of(ware).mean()
    if not per_game:
        return price, _("never bought")
    return price, decimal(per_game) if per_game >= 0.1 else f"<{decimal(0.1)}"

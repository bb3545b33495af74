"""Turns the counts of one trial, or of two that are compared, into charts."""

from collections.abc import Callable, Sequence

from voevoda.base.factions import Faction
from voevoda.base.language import _
from voevoda.war.rules.trials.result import Course, FactionTally, Tally, TrialResult, likely_range
from voevoda.war.text.trials.content import Bar, BarChart, BarRow, MapChart, MapRun, Plot, PlotRow, Point
from voevoda.war.text.trials.wording import BAND_BOTTOM, BAND_TOP, MEDIAN, share_with_range

Results = Sequence[TrialResult]  # one trial, or an earlier one and a later one

_MOST_BAR_ROWS = 14  # in one chart, which must fit a page


def run_captions(results: Results) -> list[str]:
    """Return what each trial is called. A lone one needs no name."""
    return [_("before"), _("after")] if len(results) > 1 else [""]


def factions_of(results: Results) -> list[Faction]:
    """Return the factions that play in any of the trials, with the wild ones last."""
    factions = {key: result.view.factions[key] for result in results for key in result.tally.factions}
    return sorted(factions.values(), key=lambda faction: faction.wild)


def fate_charts(results: Results) -> list[BarChart]:
    """Return how often each faction leads, and how often it is wiped out."""
    rows = []
    for faction in factions_of(results):
        key = faction.id
        led = [_bar(result, result.share_led(key)) if key in result.players else None for result in results]
        wiped_out = [
            _bar(result, result.share_wiped_out(key)) if key in result.tally.factions else None for result in results
        ]
        rows.append(BarRow(faction, [led, wiped_out]))
    columns = [_("Leads at the end"), _("Is wiped out")]
    marks = [[1 / len(result.players) for result in results], []]
    starts = range(0, len(rows), _MOST_BAR_ROWS)
    return [BarChart(columns, marks, rows[start : start + _MOST_BAR_ROWS], run_captions(results)) for start in starts]


def _bar(result: TrialResult, share: float) -> Bar:
    games = result.tally.games
    low, high = likely_range(share, games)
    return Bar(share, low, high, share_with_range(share, games))


def _points(result: TrialResult, course: Course) -> list[Point]:
    return [
        Point(result.turn_number(turn), *(spread.quantile(share) for share in (BAND_BOTTOM, MEDIAN, BAND_TOP)))
        for turn, spread in sorted(course.items())
        if spread
    ]


def _plot(title: str, runs: list[list[Point]], *, has_columns: bool = False, unit: str = "") -> Plot:
    top = max((point.high for run in runs for point in run), default=0)
    return Plot(title, top, runs, has_columns, unit)


def faction_charts(results: Results) -> list[PlotRow]:
    """Return each faction's counties, strength and money by turn. All the factions have the same scales."""
    factions = factions_of(results)

    def plots(title: str, course_of: Callable[[FactionTally], Course]) -> list[Plot]:
        alone = [_plot(title, [_faction_points(run, faction, course_of) for run in results]) for faction in factions]
        top = max(plot.top for plot in alone)
        return [plot._replace(top=top) for plot in alone]

    columns = [
        plots(_("Counties"), lambda tally: tally.counties),
        plots(_("Strength"), lambda tally: tally.strength),
        plots(_("Money"), lambda tally: tally.money),
    ]
    captions = run_captions(results)
    return [PlotRow(row, captions, faction) for faction, *row in zip(factions, *columns, strict=True)]


def _faction_points(result: TrialResult, faction: Faction, course_of: Callable[[FactionTally], Course]) -> list[Point]:
    tally = result.tally.factions.get(faction.id)
    return _points(result, course_of(tally)) if tally else []


def workload_charts(results: Results) -> list[PlotRow]:
    """Return the cards of each turn, and under them its purchases, battles and losses."""

    def plot(title: str, course_of: Callable[[Tally], Course]) -> Plot:
        return _plot(title, [_points(result, course_of(result.tally)) for result in results], has_columns=True)

    lesser = [
        plot(_("Purchases"), lambda tally: tally.purchases),
        plot(_("Battles"), lambda tally: tally.battles),
        plot(_("Units lost"), lambda tally: tally.losses),
    ]
    captions = run_captions(results)
    return [PlotRow([plot(_("Cards"), lambda tally: tally.cards)], captions, is_tall=True), PlotRow(lesser, captions)]


def contact_chart(results: Results) -> PlotRow:
    """Return in what share of the games the first contact falls in each turn."""
    runs = []
    for result in results:
        shares = {turn: 100 * result.tally.first_contact[turn] / result.tally.games for turn in result.played_turns}
        runs.append([Point(result.turn_number(turn), share, share, share) for turn, share in shares.items()])
    return PlotRow([_plot(_("Share of games"), runs, has_columns=True, unit="%")], run_captions(results))


def battle_map(results: Results) -> MapChart:
    runs = [
        MapRun(caption, result.view, _per_game(result.tally.battles_at, result))
        for caption, result in zip(run_captions(results), results, strict=True)
    ]
    return MapChart("battles", runs)


def capture_map(results: Results) -> MapChart:
    runs = [
        MapRun(caption, result.view, _per_game(result.tally.captures_of, result), result.unvisited_counties)
        for caption, result in zip(run_captions(results), results, strict=True)
    ]
    return MapChart("captures", runs)


def _per_game(counts: dict[str, int], result: TrialResult) -> dict[str, float]:
    return {code: count / result.tally.games for code, count in sorted(counts.items()) if count}

"""Puts a trial's report together."""

from collections import defaultdict

from voevoda.base.language import _, ngettext
from voevoda.documents.model import Document, Heading, Line, Section
from voevoda.war.rules.computer.styles import style_names
from voevoda.war.rules.trials.result import TrialResult
from voevoda.war.text.names import Names, capitalised, comma_list
from voevoda.war.text.trials import charts, tables
from voevoda.war.text.trials.comparison import changes_in_outcome, changes_tried
from voevoda.war.text.trials.content import Chapter, TrialReport
from voevoda.war.text.trials.findings import findings_of
from voevoda.war.text.trials.wording import MEDIAN, per_cent


def trial_report(result: TrialResult, earlier: TrialResult | None = None) -> TrialReport:
    """Return the report of a trial. If an earlier one is given, the two stand side by side."""
    results = [earlier, result] if earlier else [result]
    chapters = [
        *_opening(result, earlier),
        _fates(results),
        _how_to_read(result),
        _workload(results),
        _courses(results),
        *_maps(results),
        _contact(results),
        Chapter(Section(_("What is bought"), table=tables.purchases_table(results))),
        Chapter(Section(_("Each turn's work, in numbers"), [_spread_note()], tables.workload_table(results))),
    ]
    return TrialReport(_heading(result), chapters)


def trial_summary(result: TrialResult) -> Document[object]:
    """Return the findings and the chief figures, for a reader who has no charts."""
    sections = [
        _findings(_("Findings"), result).on_paper,
        Section(_("Who leads, and who is wiped out"), table=tables.fates_table(result)),
        _how_to_read(result).section,
    ]
    return Document(_heading(result), [Line(_terms(result))], None, sections)


def _heading(result: TrialResult) -> Heading:
    return Heading(_("Trial games"), _("For the master only"), str(result.view.title), mark=_("SECRET"))


def _terms(result: TrialResult) -> str:
    """Return what was played, and how."""
    terms = result.terms
    names = Names(result.view)
    by_style = defaultdict(list)
    for faction, style in terms.styles.items():
        by_style[style_names()[style]].append(names.faction(faction))
    usual, *others = sorted(by_style, key=lambda style: -len(by_style[style]))
    exceptions = "".join(f"; {comma_list(by_style[style])} — {style}" for style in others)
    return _(
        "{games} of {turns}, from turn {first}. Seed: {seed}. Style of play: {styles}.",
        games=ngettext("{n} game", "{n} games", terms.games),
        turns=ngettext("{n} turn each", "{n} turns each", terms.turns),
        first=result.turn_number(1),
        seed=terms.seed,
        styles=usual + exceptions,
    )


def _findings(title: str, result: TrialResult) -> Chapter:
    return Chapter(Section(title), findings=findings_of(result))


def _opening(result: TrialResult, earlier: TrialResult | None) -> list[Chapter]:
    if not earlier:
        return [Chapter(Section("", [Line(_terms(result))])), _findings(_("Findings"), result)]
    results = [earlier, result]
    terms = [
        Line(_terms(run), lead=f"{capitalised(caption)}:")
        for caption, run in zip(charts.run_captions(results), results, strict=True)
    ]
    return [
        Chapter(Section("", terms)),
        Chapter(Section(_("What was changed"), changes_tried(earlier, result))),
        Chapter(Section(_("What came of it, beyond chance")), findings=changes_in_outcome(earlier, result)),
        _findings(_("Findings after the change"), result),
    ]


def _how_to_read(result: TrialResult) -> Chapter:
    people = _(
        "They make no new treaties, play no ability cards, and fight without mercy. What they never buy may still tempt"
        " a person. Take this report as a warning, and not as a forecast."
    )
    chance = _(
        "A share would come out a little differently with another seed. Its likely range is where it would settle after"
        " very many games, with 95% confidence. Four times the games make that range half as wide."
    )
    lines = [Line(people, lead=_("Computer players are not people.")), Line(chance, lead=_("Chance plays a part."))]
    if result.terms.assumes_treasuries:
        money = _("The games were played as if it had them, with the incomes and prices of its rules.")
        lines.append(Line(money, lead=_("The campaign keeps no treasuries.")))
    return Chapter(Section(_("How far to trust it"), lines))


def _fates(results: charts.Results) -> Chapter:
    note = _(
        "A faction leads if it ends with the most counties; a tie is split, and wild factions never lead. It is"
        " wiped out when it has no county, and no unit to take one. A whisker is the likely range, and the dotted line"
        " a fair share."
    )
    return Chapter(Section(_("Who leads, and who is wiped out"), [Line(note)]), charts.fate_charts(results))


def _spread_note() -> Line:
    return Line(_("Each figure is for a usual game. Eight games of ten keep within the range in brackets."))


def _workload(results: charts.Results) -> Chapter:
    note = _(
        "There is a card for each unit without a standing order, and each global form. The dark mark is a usual game,"
        " and eight games of ten keep within the pale band. The turns run along the bottom."
    )
    return Chapter(Section(_("Cards to expect in each turn"), [Line(note)]), charts.workload_charts(results))


def _courses(results: charts.Results) -> Chapter:
    note = _(
        "The line is a usual game (the median), and eight games of ten keep within the band. Each figure is as the turn"
        " ends, and all the factions have the same scales. Money is in coins."
    )
    return Chapter(Section(_("Each faction, turn by turn"), [Line(note)]), charts.faction_charts(results))


def _maps(results: charts.Results) -> list[Chapter]:
    battles = _(
        "A battle on a border counts for both sides of it. The colours and shields are those of the starting lands."
    )
    return [
        Chapter(Section(_("Where battles fall"), [Line(battles)]), [charts.battle_map(results)]),
        Chapter(Section(_("Which counties change hands, and which nobody visits")), [charts.capture_map(results)]),
    ]


def _contact(results: charts.Results) -> Chapter:
    lines = [Line(_("It is the first battle or capture between two factions that are not wild."))]
    for caption, result in zip(charts.run_captions(results), results, strict=True):
        lines.append(Line(_usual_contact(result), lead=f"{capitalised(caption)}:" if caption else ""))
    has_contact = any(result.tally.first_contact for result in results)
    return Chapter(
        Section(_("The turn of first contact"), lines), [charts.contact_chart(results)] if has_contact else []
    )


def _usual_contact(result: TrialResult) -> str:
    contact = result.tally.first_contact
    if not contact:
        return _("It comes in no game.")
    return _(
        "It comes in {share} of games, usually in turn {turn}.",
        share=per_cent(contact.total() / result.tally.games),
        turn=result.turn_number(contact.quantile(MEDIAN)),
    )

"""The lines at the top of a faction's report, which give the main news of the turn."""

from collections.abc import Iterator

from voevoda.base.language import _, ngettext
from voevoda.documents.model import Line
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import is_form
from voevoda.war.rules.model.rulings import DisbandUnits
from voevoda.war.rules.visibility.view import BattleNews, Report
from voevoda.war.text.ability_papers import ability_notices
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.owned_things import unit_with_owner
from voevoda.war.text.report_changes import change_lines
from voevoda.war.text.report_parts import held_counties, own_units
from voevoda.war.text.rulings import describe_ruling, describe_verdict
from voevoda.war.text.step_sentences import describe_step

# A longer list of counties gives only their codes.
_MOST_COUNTIES_NAMED = 6


def summary_lines(report: Report) -> list[Line]:
    """Return the summary, which is the same in the full packet and in the short form."""
    names = Names(report.view)
    lines = [Line(message, _("From the master:")) for message in report.messages]
    lines += change_lines(report)
    lines += map(Line, _gains_and_losses(report, names))
    lines += ability_notices(report)
    lines += [Line(describe_ruling(ruling, names)) for ruling in report.rulings if isinstance(ruling, DisbandUnits)]
    lines += map(Line, _remarks_on_cards(report))
    lines += [Line(describe_step(event, names)) for event in report.events if isinstance(event, steps.Razed)]
    lines += shortage_lines(report, names)
    lines += [Line(describe_verdict(verdict, names)) for verdict in report.verdicts]
    lines += _holdings(report, names)
    return lines


def _gains_and_losses(report: Report, names: Names) -> Iterator[str]:
    faction = report.faction
    battles = [battle for battle in report.battles if _took_part(faction, battle)]
    gained = [capture.county for capture in report.captures if capture.faction == faction]
    lost = [capture.county for capture in report.captures if capture.former == faction]
    yield from battle_results(report)
    if gained:
        yield _("Counties gained: {counties}.", counties=_list_counties(gained, names))
    if lost:
        yield _("Counties lost: {counties}.", counties=_list_counties(lost, names))
    if report.lost:
        yield _("Units lost: {units}.", units=comma_list(map(unit_with_owner, report.lost)))
    if not report.turn or battles or gained or lost:
        return
    if report.changes.touch_borders:
        yield _("You fought no battle.")
    else:
        yield _("You fought no battle, and your borders stand as they were.")


def _took_part(faction: str, battle: BattleNews) -> bool:
    return battle.fort == faction or any(fighter == faction for _code, fighter in battle.fought)


def battle_results(report: Report, *, tells_draws: bool = True) -> Iterator[str]:
    """Yield how many battles the faction won, lost and drew. Without `tells_draws`, a draw counts as lost."""
    battles = [battle for battle in report.battles if _took_part(report.faction, battle)]
    not_won = [battle for battle in battles if not _has_won(report.faction, battle)]
    victories = len(battles) - len(not_won)
    draws = sum(1 for battle in not_won if not battle.winners) if tells_draws else 0
    defeats = len(not_won) - draws
    if victories:
        yield ngettext("You won {n} battle.", "You won {n} battles.", victories)
    if defeats:
        yield ngettext("You lost {n} battle.", "You lost {n} battles.", defeats)
    if draws:
        yield ngettext("{n} battle had no winner.", "{n} battles had no winner.", draws)


def _has_won(faction: str, battle: BattleNews) -> bool:
    if faction in battle.winners:
        return True
    # A passenger on another's fleet is not among the winners, but it lives only if they are its hosts.
    return any(fighter == faction and code not in battle.fell for code, fighter in battle.fought)


def _list_counties(codes: list[str], names: Names) -> str:
    if len(codes) > _MOST_COUNTIES_NAMED:
        return comma_list(codes)
    return comma_list(map(names.sector, codes))


def _remarks_on_cards(report: Report) -> Iterator[str]:
    if report.card_changes:
        heads = comma_list(_("Global form") if is_form(change.head) else change.head for change in report.card_changes)
        yield _("The master changed or withdrew these cards: {cards}.", cards=heads)
    if void := sum(1 for event in report.events if isinstance(event, steps.Voided)):
        yield ngettext("{n} action was void: see your cards.", "{n} actions were void: see your cards.", void)
    if report.without_cards:
        yield _("No card was handed in for: {units}.", units=comma_list(report.without_cards))


def shortage_lines(report: Report, names: Names) -> Iterator[Line]:
    """Yield the enterprises that had nothing to work with, and the units that were not paid for (E7, E8)."""
    for event in report.events:
        if isinstance(event, steps.StoodIdle):
            is_anothers = event.person and event.person != report.person
            yield Line(describe_step(event, names), f"{names.person(event.person)}:" if is_anothers else "")
    units = report.view.tokens | {unit.code: unit for unit in report.lost}
    if unpaid := [unit_with_owner(units[event.unit]) for event in report.events if isinstance(event, steps.Unpaid)]:
        yield Line(_("Upkeep was not paid for: {units}.", units=comma_list(unpaid)), "⚠ " + _("Warning:"))


def _holdings(report: Report, names: Names) -> Iterator[Line]:
    """Yield the count of the faction's counties and units, and a warning for each county that is being pillaged."""
    held = held_counties(report)
    counties = ngettext("{n} county", "{n} counties", len(held))
    units = ngettext("{n} unit", "{n} units", len(own_units(report)))
    yield Line(_("You hold {counties} and have {units}.", counties=counties, units=units))
    for code, county in held.items():
        if county.pillage_due:
            warning = _(
                "{county} is being pillaged. Its enterprises will be destroyed at the end of turn {turn}.",
                county=names.sector(code),
                turn=county.pillage_due,
            )
            yield Line(warning, "⚠ " + _("Warning:"))

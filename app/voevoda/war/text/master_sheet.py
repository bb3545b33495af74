"""The master's sheet: enough to go on by hand if the laptop dies."""

from collections.abc import Iterator

from msgspec.structs import replace

from voevoda.base.codes import in_code_order
from voevoda.base.language import _
from voevoda.documents.model import Document, Line, Section, Table, after_turn, filled
from voevoda.war.rules.abilities.notation.words import POLICIES
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.visibility.view import Dossier, Report
from voevoda.war.text.abilities import tell_spell
from voevoda.war.text.ability_papers import items_line, stock_lines
from voevoda.war.text.content import Figure, WarDocument, heading_for
from voevoda.war.text.deeds import tell_standing
from voevoda.war.text.names import Names, enterprise_name, listed
from voevoda.war.text.report import Writer
from voevoda.war.text.rules_sheet import numbers_of
from voevoda.war.text.turn_text import account


def master_sheet(dossier: Dossier) -> WarDocument:
    view, names = dossier.view, Names(dossier.view)
    what = after_turn(_("Master's sheet"), dossier.turn)
    heading = heading_for(view, what)._replace(whose=_("For the master only"), mark=_("SECRET"))
    summary = [
        Line("; ".join(map(names.side, pairs)) or "—", lead)
        for lead, pairs in ((_("At peace:"), dossier.peace), (_("Allied:"), dossier.alliances))
    ]
    summary += [Line(_("All others are at war.")), Line(listed(f"#{one}" for one in dossier.spent) or "—", _("Spent:"))]
    summary += [Line(tell_standing(order), f"{code}:") for code, order in dossier.standing.items()]
    summary += items_line(view)
    for spell in dossier.spells:
        policy = f" [{POLICIES[spell.effect.policy]}]" if spell.effect.policy else ""
        summary.append(Line(tell_spell(spell) + policy, f"#{spell.serial} ({names.faction(spell.faction)}):"))
    links = [Line(listed(in_code_order(near)) or "—", code) for code, near in view.board.neighbours.items()]
    told = [line for line in account(dossier.steps, Names(dossier.played_on)) if line]
    sections = filled(
        *(_faction(report, names) for report in dossier.reports),
        _counties(dossier, names),
        Section(
            _("Cards already in for turn {turn}", turn=view.turn),
            [Line(write_card(one)) for one in dossier.cards],
            small=True,
        ),
        *numbers_of(view.rules),
        Section(_("Links"), links, small=True),
        Section(
            _("Turn {turn}, step by step", turn=dossier.turn),
            [Line(line.strip()) if line.startswith(" ") else Line("", line) for line in told],
            small=True,
        ),
    )
    return Document(heading, summary, Figure(view), sections)


def _faction(report: Report, names: Names) -> Section:
    writer = Writer(report)
    seen = [
        f"{code}: {names.faction(county.holder)} ({county.seen})"
        for code, county in report.view.counties.items()
        if county.seen
    ]
    lines = [
        *writer.stock().lines,
        *stock_lines(replace(report, spells=(), view=replace(report.view, items={})), in_full=True),
        *writer.scouting().lines,
        *[Line(listed(seen), _("Last seen:"))] * bool(seen),
    ]
    units = writer.units().table
    return Section(
        f"{names.faction(report.faction)} (@{report.faction})", lines, units if units and units.rows else None
    )


def _counties(dossier: Dossier, names: Names) -> Section:
    def holdings(code: str) -> Iterator[str]:
        county = dossier.view.counties[code]
        for one in county.enterprises:
            idle = " — " + _("idle through turn {turn}", turn=one.idle_until)
            yield enterprise_name(one.name, one.kind) + idle * (one.idle_until >= dossier.view.turn)
        if county.pillage_due:
            yield "⚠ " + _("Pillage falls due in turn") + f" {listed(dossier.pillage[code])}"

    rows = [
        (names.sector(code), names.faction(county.holder), str(county.fort or ""), listed(holdings(code)))
        for code, county in dossier.view.counties.items()
        if county.holder or county.fort or county.enterprises or county.pillage_due
    ]
    columns = (_("County"), _("Holder"), _("Fort"), _("Enterprises"))
    return Section(_("Counties"), table=Table(columns, (24, 22, 13, 41), rows))

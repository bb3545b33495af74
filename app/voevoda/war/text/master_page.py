"""The master's sheet on one page: what players ask about at the table, with the most needed first."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from voevoda.base.codes import code_key, in_code_order
from voevoda.base.language import _
from voevoda.documents.model import Document, Line, Section, non_empty_sections
from voevoda.war.rules.visibility.view import Dossier, Report, Token
from voevoda.war.text.content import WarDocument
from voevoda.war.text.master_sheet import master_heading, shared_lines
from voevoda.war.text.names import Names, comma_list
from voevoda.war.text.report_parts import own_units

_BOUND = "\N{NO-BREAK SPACE}"


def master_page(dossier: Dossier) -> WarDocument:
    """Return the position in brief, with its secrets. Its layout drops the last sections if the page overflows."""
    names = Names(dossier.view)
    reports = [report for report in dossier.reports if not dossier.view.factions[report.faction].retired]

    def by_faction(title: str, describe: Callable[[Report, Names], str]) -> Section:
        lines = [Line(describe(report, names), f"{names.faction(report.faction)}:") for report in reports]
        return Section(title, [line for line in lines if line.text])

    sections = non_empty_sections(
        by_faction(_("Units by sector, with their strengths"), _units),
        by_faction(_("Treasuries and unspent cards"), _stock),
        Section(_("Treaties and effects"), list(shared_lines(dossier, names))),
        by_faction(_("Counties, with their forts in brackets"), _counties),
        by_faction(_("People's purses"), _purses),
    )
    summary = [Line(_("The map, names, owners, enterprises, technologies and cards handed in are on the full sheet."))]
    return Document(master_heading(dossier), summary, figure=None, sections=sections, is_short=True)


def _units(report: Report, names: Names) -> str:
    by_sector: dict[str, list[str]] = defaultdict(list)
    for unit in sorted(own_units(report), key=lambda unit: code_key(unit.code)):
        by_sector[unit.at].append(_BOUND.join(_unit_words(unit, names)))
    return " · ".join(f"{sector}:{_BOUND}{comma_list(by_sector[sector])}" for sector in in_code_order(by_sector))


def _unit_words(unit: Token, names: Names) -> Iterator[str]:
    yield unit.code
    yield str(names.rules.kinds[unit.kind].name)
    if unit.strength:
        yield str(unit.strength)
    if unit.towards:
        yield f"→ {unit.towards}"
    if unit.aboard:
        yield "(" + _("aboard {fleet}", fleet=unit.aboard) + ")"
    elif unit.hidden:
        yield "(" + _("hidden") + ")"


def _stock(report: Report, names: Names) -> str:
    treasury = names.goods(report.purses[""].goods) if "" in report.purses else ""
    serials = " ".join(f"#{serial}" for serial in (*report.operation_cards, *report.abilities))
    return "; ".join(filter(None, (treasury, serials)))


def _counties(report: Report, _names: Names) -> str:
    held = {code: county for code, county in report.view.counties.items() if county.holder == report.faction}
    return comma_list(f"{code} [{held[code].fort}]" if held[code].fort else code for code in in_code_order(held))


def _purses(report: Report, names: Names) -> str:
    purses = {person: purse for person, purse in report.purses.items() if person}
    return "; ".join(f"{names.person(person)} — {names.goods(purse.goods)}" for person, purse in purses.items())

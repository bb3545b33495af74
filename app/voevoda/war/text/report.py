"""A faction's packet and its short form, in words."""

from collections import defaultdict
from collections.abc import Iterator

from voevoda.base.codes import in_code_order
from voevoda.base.language import _, ngettext
from voevoda.documents.model import Document, Line, Section, Table, filled
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.cards import Move, Wait, is_form
from voevoda.war.rules.model.rulings import DisbandUnits
from voevoda.war.rules.model.steps import Step
from voevoda.war.rules.visibility.view import BattleNews, Report, Token
from voevoda.war.text.ability_papers import energy_section, notices, stock_lines
from voevoda.war.text.content import Figure, WarDocument, heading_for
from voevoda.war.text.deeds import ledger_rows, stance_name
from voevoda.war.text.names import Names, enterprise_name, kind_name, listed
from voevoda.war.text.rulings import tell_ruling, tell_verdict
from voevoda.war.text.sentences import as_written, tell, tell_finding

_PLAIN = (steps.Waited, steps.Moved, steps.Played, steps.ActionsGranted, steps.Boosted, steps.Paid)  # as the card says
_MOST_NAMED = 6  # in a sentence of the summary


def compose(report: Report, *, short: bool = False) -> WarDocument:
    writer = Writer(report)
    when = _("Opening position") if report.turn is None else _("Report on turn {turn}", turn=report.turn)
    if short:
        sections = filled(writer.roll(), writer.battles(), writer.in_brief())
    else:
        sections = filled(
            writer.units(),
            writer.cards(),
            writer.battles(),
            writer.captures(),
            writer.scouting(),
            writer.counties(),
            writer.stock(),
            Section(_("Your abilities"), stock_lines(report, in_full=True)),
            writer.ledger(),
            energy_section(report),
            writer.others(),
        )
    figure = Figure(report.view, report.routes, tuple(battle.place for battle in report.battles), report.faction)
    return Document(heading_for(report.view, when, report.faction), list(writer.summary()), figure, sections, short)


def concerned(event: Step) -> list[str]:
    """The cards under which it is told."""
    match event:
        case steps.Loaded(passenger=str()):
            return []  # told by the boarding
        case steps.Boarded():
            return [event.box.head, event.fleet]
        case steps.Landed():
            return [event.box.head, event.passenger]
        case steps.BoxStep():
            return [event.box.head]
        case steps.Revealed() | steps.Stopped() | steps.Disbanded() | steps.Displaced():
            return [event.unit]
    return []


class Writer:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._view = report.view
        self._names = Names(report.view)
        self._own = [token for token in report.view.tokens.values() if token.faction == report.faction]
        self._lost = {token.code: token for token in report.lost}
        self._disbanded = {event.unit for event in report.events if isinstance(event, steps.Disbanded)}
        self._held = {
            code: one for code, one in report.view.counties.items() if one.holder == report.faction and one.seen is None
        }
        self._passengers = {token.aboard: token.code for token in report.view.tokens.values() if token.aboard}
        self.written = {card.head: listed(map(as_written, card.actions)) or _("an empty card") for card in report.cards}
        self.written |= dict.fromkeys(report.without_cards, _("no card"))

    def _places(self, codes: list[str]) -> str:
        return listed(map(self._names.sector, codes) if len(codes) <= _MOST_NAMED else codes)

    def summary(self) -> Iterator[Line]:
        report = self._report
        yield from (Line(text, _("From the master:")) for text in report.messages)
        yield from map(Line, self._news())
        yield from notices(report)
        yield from (Line(tell_ruling(one, self._names)) for one in report.rulings if isinstance(one, DisbandUnits))
        if void := sum(isinstance(event, steps.Voided) for event in report.events):
            yield Line(ngettext("{n} action was void: see your cards.", "{n} actions were void: see your cards.", void))
        if report.without_cards:
            yield Line(_("No card was handed in for: {units}.", units=listed(report.without_cards)))
        yield from (Line(tell(event, self._names)) for event in report.events if isinstance(event, steps.Razed))
        yield from (Line(tell_verdict(verdict, self._names)) for verdict in report.verdicts)
        yield Line(
            _(
                "You hold {counties} and have {units}.",
                counties=ngettext("{n} county", "{n} counties", len(self._held)),
                units=ngettext("{n} unit", "{n} units", len(self._own)),
            )
        )
        for code, county in self._held.items():
            if county.pillage_due:
                text = _(
                    "{county} is being pillaged. Its enterprises will be destroyed at the end of turn {turn}.",
                    county=self._names.sector(code),
                    turn=county.pillage_due,
                )
                yield Line(text, "⚠ " + _("Warning:"))

    def _news(self) -> Iterator[str]:
        report, own = self._report, self._report.faction
        fought = [one for one in report.battles if one.fort == own or any(key == own for _code, key in one.fought)]
        # A passenger on another's fleet is not among the winners, but lives only if they are its hosts.
        outlived = ({code for code, key in one.fought if key == own} - set(one.fell) for one in fought)
        if won := sum(bool(own in one.winners or left) for one, left in zip(fought, outlived, strict=True)):
            yield ngettext("You won {n} battle.", "You won {n} battles.", won)
        if lost := len(fought) - won:
            yield ngettext("You lost {n} battle.", "You lost {n} battles.", lost)
        if gained := [one.county for one in report.captures if one.faction == own]:
            yield _("Counties gained: {counties}.", counties=self._places(gained))
        if gone := [one.county for one in report.captures if one.former == own]:
            yield _("Counties lost: {counties}.", counties=self._places(gone))
        if report.lost:
            yield _("Units lost: {units}.", units=listed(self._lost))
        if report.turn and not (fought or gained or gone):
            yield _("You fought no battle, and your borders stand as they were.")

    def units(self) -> Section:
        rows = [
            (
                f"{token.code} {token.name}".strip(),
                kind_name(token.kind),
                str(token.strength),
                self.whereabouts(token),
                str(token.owner),
            )
            for token in self._own
        ]
        columns = (_("Unit"), _("Kind"), _("Strength"), _("Place"), _("Owner"))
        return Section(_("Your units"), table=Table(columns, (27, 16, 10, 30, 17), rows))

    def whereabouts(self, token: Token) -> str:
        notes = [self._names.sector(token.at)]
        if token.hidden:
            notes.append(_("hidden"))
        if token.aboard:
            notes.append(_("aboard {fleet}", fleet=token.aboard))
        if passenger := self._passengers.get(token.code):
            notes.append(_("carries {unit}", unit=passenger))
        return listed(notes)

    def _is_a_passengers_due(self, event: Step) -> bool:
        """To wait aboard, or to name the county where it then lands, is no fault of a card."""
        if not (isinstance(event, steps.Skipped) and event.cause == "aboard"):
            return False
        landings = (one for one in self._report.events if isinstance(one, steps.Landed))
        return event.action in (Wait(), *(Move(one.county) for one in landings if one.passenger == event.box.head))

    def _outcomes(self, *, briefly: bool) -> dict[str, list[str]]:
        outcomes: dict[str, list[str]] = defaultdict(list)
        for ruling in (one for one in self._report.rulings if not isinstance(one, DisbandUnits)):
            outcomes[ruling.box.head].append(tell_ruling(ruling, self._names))
        for event in self._report.events:
            if not (briefly and isinstance(event, _PLAIN)) and not self._is_a_passengers_due(event):
                for head in concerned(event):
                    outcomes[head].append(tell(event, self._names))
        return outcomes

    def cards(self) -> Section:
        outcomes = self._outcomes(briefly=False)
        for code in self._lost.keys() - self._disbanded:
            outcomes[code].append(_("{unit} is destroyed in battle.", unit=code))
        rows = [
            (
                _("Global form") if is_form(head) else head,
                self.written.get(head, ""),
                "\n".join(outcomes[head]) or _("{unit} waits.", unit=head),
            )
            for head in in_code_order(self.written.keys() | set(filter(is_form, outcomes)))
        ]
        return Section(
            _("Your cards"), table=Table((_("Unit"), _("As read"), _("What came of it")), (14, 26, 60), rows)
        )

    def roll(self) -> Section:
        """Units and cards in one table, with only what did not go as written."""
        outcomes, rows = self._outcomes(briefly=True), []
        units = {token.code: token for token in self._own} | self._lost
        if not self.written:
            return self.units()
        for head in in_code_order(units.keys() | self.written.keys() | set(filter(is_form, outcomes))):
            title, place = _("Global form"), ""
            if token := units.get(head):
                title = f"{head} {kind_name(token.kind)} {token.strength or ''}".strip()
                place = "✗ " + _("destroyed") if head in self._lost else self.whereabouts(token)
            done = _("Done.") if head not in self._report.without_cards else ""
            rows.append((title, place, self.written.get(head, ""), " ".join(outcomes[head]) or done))
        columns = (_("Unit"), _("Place"), _("As read"), _("What came of it"))
        return Section(_("Your units and cards"), table=Table(columns, (16, 21, 17, 46), rows))

    def battles(self) -> Section:
        rows = [
            (
                self._names.battle(battle.place),
                self.who_fought(battle),
                listed(battle.fell) or _("nobody"),
                self._names.side(battle.winners) or _("nobody"),
            )
            for battle in self._report.battles
        ]
        return Section(
            _("Battles"), table=Table((_("Where"), _("Fought"), _("Fell"), _("Won")), (30, 36, 14, 20), rows)
        )

    def who_fought(self, battle: BattleNews) -> str:
        by_faction: dict[str, list[str]] = defaultdict(list)
        for code, faction in battle.fought:
            by_faction[faction].append(code)
        if battle.fort:
            by_faction[battle.fort].append(kind_name("fort"))
        lines = [f"{self._names.faction(faction)}: {listed(codes)}" for faction, codes in by_faction.items()]
        return "\n".join([*lines, self._names.side([""])] if battle.fort == "" else lines)

    def captures(self) -> Section:
        names = self._names
        rows = [
            (names.sector(c.county), names.faction(c.former), names.faction(c.faction)) for c in self._report.captures
        ]
        columns = (_("County"), _("Former holder"), _("New holder"))
        return Section(_("Counties that changed hands"), table=Table(columns, (36, 32, 32), rows))

    def scouting(self) -> Section:
        """The latest first."""
        lines = []
        for finding in sorted(self._report.findings, key=lambda finding: -finding.turn):
            is_new = finding.turn == self._report.turn
            lead = _("Turn {turn}, new:", turn=finding.turn) if is_new else _("Turn {turn}:", turn=finding.turn)
            lines.append(Line(tell_finding(finding, self._names), lead))
        return Section(_("Scouting"), lines)

    def counties(self) -> Section:
        rows = []
        for code, county in self._held.items():
            enterprises = (
                enterprise_name(one.name, one.kind)
                + (" — " + _("idle after sabotage") if one.idle_until >= self._view.turn else "")
                for one in county.enterprises
            )
            rows.append((self._names.sector(code), str(county.fort or ""), listed(enterprises)))
        return Section(_("Your counties"), table=Table((_("County"), _("Fort"), _("Enterprises")), (32, 15, 53), rows))

    def stock(self) -> Section:
        report, names = self._report, self._names
        lines = [Line(self.keeping())]
        if self._view.rules.settings.treasuries:
            money = _("{amount}; income {income} a turn.", amount=report.treasury, income=report.income)
            lines = [Line(f"{money} {self.keeping()}", _("Treasury:"))]
        if report.technologies:
            lines.append(Line(listed(map(names.technology, report.technologies)), _("Technologies:")))
        treaties = [f"{names.faction(key)} — {stance_name(stance)}" for key, stance in report.stances.items()]
        for pact in report.pacts:
            other = names.faction(pact.other if pact.one == report.faction else pact.one)
            treaties.append(_("{pact}, from the next turn", pact=f"{other} — {stance_name(pact.stance)}"))
        lines += [Line("; ".join(treaties), _("Treaties:"))] * bool(treaties)
        if gone := [one.name for one in self._view.factions.values() if one.retired]:
            lines.append(Line(listed(gone), _("Out of the game:")))
        if cards := [f"#{serial} ({self._names.operation(key)})" for serial, key in report.operation_cards.items()]:
            lines.append(Line(listed(cards), _("Unspent operations:")))
        return Section(_("Your stock"), lines)

    def keeping(self) -> str:
        barracks, shipyards = (
            _("{count} of {total}", count=used, total=places)
            for used, places in (self._report.barracks, self._report.shipyards)
        )
        return _("Barracks in use: {barracks}. Shipyards: {shipyards}.", barracks=barracks, shipyards=shipyards)

    def _ledger_rows(self) -> list[tuple[str, str, str]]:
        report = self._report
        rows = list(ledger_rows(report.ledger, report.treasury, self._names)) if report.ledger else []
        return rows if self._view.rules.settings.treasuries else []

    def ledger(self) -> Section:
        rows = [(what, amount) for _turn, what, amount in self._ledger_rows()]
        return Section(_("Ledger"), table=Table((_("Entry"), _("Amount")), (50, 50), rows))

    def in_brief(self) -> Section:
        """This turn's scouting is told with its card."""
        old = [line for line, one in zip(self.scouting().lines, self._is_old(), strict=True) if one]
        idle = [
            f"{one.name} ({code})"
            for code, county in self._held.items()
            for one in county.enterprises
            if one.idle_until >= self._view.turn
        ]
        lines = [Line(listed(self._held) or "—", _("Counties:")), *self.stock().lines, *stock_lines(self._report)]
        if rows := [f"{what} {amount}" for _turn, what, amount in self._ledger_rows()]:
            lines.append(Line("; ".join(rows[:-1]), _("Ledger:")))
        together: dict[str, list[str]] = defaultdict(list)
        for token in self._view.tokens.values():
            together[token.at].append(token.code)
        crowds = [f"{at}: {listed(codes)}" for at, codes in together.items() if codes[1:]]
        lines += [Line("; ".join(crowds), _("Units that stand together:"))] * bool(crowds)
        lines += [Line(listed(idle), _("Idle after sabotage:"))] * bool(idle)
        lines += [Line(" ".join(map(str, old)), _("Earlier scouting."))] * bool(old)
        return Section(_("Your stock"), lines)

    def _is_old(self) -> list[bool]:
        return sorted(finding.turn != self._report.turn for finding in self._report.findings)

    def others(self) -> Section:
        """What the map shows of other factions, for a report that is read with no map."""
        units: dict[str, list[str]] = defaultdict(list)
        counties: dict[str, list[str]] = defaultdict(list)
        for token in self._view.tokens.values():
            if not token.aboard:
                units[token.faction].append(
                    _("{kind} {unit} in {sector}", kind=kind_name(token.kind), unit=token.code, sector=token.at)
                )
        for code, county in self._view.counties.items():
            if county.holder:
                seen = _("{county} (as of turn {turn})", county=code, turn=county.seen) if county.seen else code
                counties[county.holder].append(seen)
        rows = [
            (self._names.faction(key), listed(counties[key]), listed(units[key]))
            for key in self._view.factions
            if key != self._report.faction and (counties[key] or units[key])
        ]
        return Section(
            _("Other factions"), table=Table((_("Faction"), _("Counties"), _("Units in sight")), (22, 30, 48), rows)
        )

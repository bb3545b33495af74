"""A faction's report, in words."""

from collections import defaultdict
from collections.abc import Iterator

from voevoda.game.codes import in_code_order
from voevoda.language import _, ngettext
from voevoda.narration.document import Document, Section, Table
from voevoda.narration.names import Names, enterprise_name, kind_name, listed
from voevoda.narration.sentences import as_written, tell, tell_finding
from voevoda.war import steps
from voevoda.war.view import BattleNews, Report, Token


def compose(report: Report) -> Document:
    writer = _Writer(report)
    when = _("Opening position") if report.turn is None else _("Report on turn {turn}", turn=report.turn)
    sections = [
        writer.units(),
        writer.cards(),
        writer.battles(),
        writer.captures(),
        writer.scouting(),
        writer.counties(),
        writer.stock(),
        writer.others(),
    ]
    return Document(
        report.view.factions[report.faction],
        when,
        tuple(writer.summary()),
        report.view,
        report.routes,
        tuple(battle.place for battle in report.battles),
        [section for section in sections if section.lines or (section.table and section.table.rows)],
    )


class _Writer:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._view = report.view
        self._names = Names(report.view)
        self._own = [token for token in report.view.tokens.values() if token.faction == report.faction]
        self._held = {
            code: one for code, one in report.view.counties.items() if one.holder == report.faction and one.seen is None
        }
        self._passengers = {token.aboard: token.code for token in report.view.tokens.values() if token.aboard}

    def summary(self) -> Iterator[str]:
        report, sector = self._report, self._names.sector
        yield _(
            "You hold {counties} and have {units}.",
            counties=ngettext("{n} county", "{n} counties", len(self._held)),
            units=ngettext("{n} unit", "{n} units", len(self._own)),
        )
        if gained := [sector(one.county) for one in report.captures if one.faction == report.faction]:
            yield _("Counties gained: {counties}.", counties=listed(gained))
        if lost := [sector(one.county) for one in report.captures if one.former == report.faction]:
            yield _("Counties lost: {counties}.", counties=listed(lost))
        if report.lost:
            yield _("Units lost: {units}.", units=listed(report.lost))
        if void := sum(isinstance(event, steps.Voided) for event in report.events):
            yield ngettext("{n} action was void: see your cards.", "{n} actions were void: see your cards.", void)
        yield from (tell(event, self._names) for event in report.events if isinstance(event, steps.Razed))
        for code, county in self._held.items():
            if county.pillage_due:
                yield _(
                    "Warning: {county} is being pillaged. Its enterprises will be destroyed at the end of turn {turn}.",
                    county=sector(code),
                    turn=county.pillage_due,
                )

    def units(self) -> Section:
        rows = [
            (
                f"{token.code} {token.name}".strip(),
                kind_name(token.kind),
                str(token.strength),
                self._whereabouts(token),
                str(token.owner),
            )
            for token in self._own
        ]
        columns = (_("Unit"), _("Kind"), _("Strength"), _("Place"), _("Owner"))
        return Section(_("Your units"), table=Table(columns, (27, 16, 10, 30, 17), rows))

    def _whereabouts(self, token: Token) -> str:
        notes = [self._names.sector(token.at)]
        if token.hidden:
            notes.append(_("hidden"))
        if token.aboard:
            notes.append(_("aboard {fleet}", fleet=token.aboard))
        if passenger := self._passengers.get(token.code):
            notes.append(_("carries {unit}", unit=passenger))
        return listed(notes)

    def cards(self) -> Section:
        report = self._report
        written = {card.head: listed(map(as_written, card.actions)) or _("an empty card") for card in report.cards}
        written |= dict.fromkeys(report.without_cards, _("no card"))
        outcomes: dict[str, list[str]] = defaultdict(list)
        for event in report.events:
            sentence = tell(event, self._names)
            for head in self._concerned(event):
                outcomes[head].append(sentence)
        for code in report.lost:
            outcomes[code].append(_("{unit} is destroyed in battle.", unit=code))
        rows = [
            (
                _("Global form") if head.startswith("@") else head,
                written[head],
                "\n".join(outcomes[head]) or _("{unit} waits.", unit=head),
            )
            for head in in_code_order(written)
        ]
        return Section(
            _("Your cards"), table=Table((_("Unit"), _("As read"), _("What came of it")), (14, 26, 60), rows)
        )

    def _concerned(self, event: steps.Step) -> list[str]:
        match event:
            case steps.Loaded(passenger=str()):
                return []  # told by the boarding
            case steps.Boarded():
                return [event.box.head, event.fleet]
            case steps.Landed():
                return [event.box.head, event.passenger]
            case steps.BoxStep():
                return [event.box.head]
            case steps.Revealed() | steps.Stopped():
                return [event.unit]
        return []

    def battles(self) -> Section:
        rows = [
            (
                self._names.battle(battle.place),
                self._who_fought(battle),
                listed(battle.fell) or _("nobody"),
                self._names.side(battle.winners) or _("nobody"),
            )
            for battle in self._report.battles
        ]
        return Section(
            _("Battles"), table=Table((_("Where"), _("Fought"), _("Fell"), _("Won")), (28, 34, 16, 22), rows)
        )

    def _who_fought(self, battle: BattleNews) -> str:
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
        lines = (
            _("Turn {turn}: {finding}", turn=finding.turn, finding=tell_finding(finding, self._names))
            for finding in self._report.findings
        )
        return Section(_("Scouting"), tuple(lines))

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
        report, lines = self._report, []
        if cards := [f"#{serial} ({self._names.operation(key)})" for serial, key in report.operation_cards.items()]:
            lines.append(_("Unspent operations: {cards}.", cards=listed(cards)))
        if report.treasury:
            lines.append(_("Treasury: {amount}.", amount=report.treasury))
        if report.technologies:
            lines.append(_("Technologies: {names}.", names=listed(report.technologies)))
        return Section(_("Your stock"), tuple(lines))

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

"""The lines of a faction's report that tell what was changed before the turn was played (I6)."""

from collections.abc import Iterator, Sequence

from voevoda.base.language import Name, _
from voevoda.documents.model import Line
from voevoda.war.rules.model.goods import negated, taken_by
from voevoda.war.rules.visibility.changes import Change, OwnChanges, SitedEnterprise, UnitFacts
from voevoda.war.rules.visibility.view import Report
from voevoda.war.text.abilities import describe_spell
from voevoda.war.text.changes import listed, map_lines, named_sectors, paragraph, with_details, world_sentences
from voevoda.war.text.deeds import stance_name
from voevoda.war.text.names import Names, comma_list


def change_lines(report: Report) -> Iterator[Line]:
    """Yield the change of map, the master's other changes, and then gifts of land and treaties."""
    changes = report.changes
    names = Names(report.view)
    yield from map_lines(changes.world.map, names)
    yield from paragraph(_("The master changed what is yours."), _own_sentences(changes.own, names))
    yield from paragraph(_("The master changed the world."), world_sentences(changes.world, report.view))
    yield from paragraph("", _agreement_sentences(report, names))


def _agreement_sentences(report: Report, names: Names) -> Iterator[str]:
    changes = report.changes
    yield from listed(_("Counties handed over to you:"), named_sectors(changes.counties_received, names))
    yield from listed(_("Counties that you handed over:"), named_sectors(changes.counties_given, names))
    treaties = [
        f"{names.faction(other)} — {stance_name(was)} → {stance_name(now)}" for other, was, now in changes.stances
    ]
    for pact in changes.pacts:
        other = pact.other if pact.one == report.faction else pact.one
        terms = f"{names.faction(other)} — {stance_name(pact.stance)}"
        treaties.append(_("{pact}, from turn {turn}", pact=terms, turn=report.view.turn))
    yield from listed(_("Treaties changed:"), treaties, "; ")


def _own_sentences(changes: OwnChanges, names: Names) -> Iterator[str]:
    yield from listed(_("Counties gained:"), named_sectors(changes.counties_gained, names))
    yield from listed(_("Counties lost:"), named_sectors(changes.counties_lost, names))
    yield from _unit_sentences(changes.units, names)
    yield from _enterprise_sentences(changes.enterprises, names)
    for code, _was, due in changes.pillage:
        if due:
            yield _("Pillage in {county} is set for the end of turn {turn}.", county=names.sector(code), turn=due)
        else:
            yield _("Pillage in {county} is called off.", county=names.sector(code))
    yield from _grant_sentences(changes, names)
    yield from listed(_("Technologies gained:"), map(names.technology, changes.technologies_gained))
    yield from listed(_("Technologies lost:"), map(names.technology, changes.technologies_lost))
    yield from _card_sentences(changes.cards)
    for spell in changes.spells_ended:
        yield f"{_('No longer in force:')} {describe_spell(spell)}"


def _grant_sentences(changes: OwnChanges, names: Names) -> Iterator[str]:
    """Yield the gifts and fines in words, since a number with a minus would read as the balance."""
    if given := taken_by(negated(changes.granted)):
        yield _("Added to your treasury: {amount}.", amount=names.goods(given))
    if fined := taken_by(changes.granted):
        yield _("Taken from your treasury: {amount}.", amount=names.goods(fined))
    if changes.energy > 0:
        yield _("Energy given: {amount}.", amount=changes.energy)
    elif changes.energy < 0:
        yield _("Energy taken away: {amount}.", amount=-changes.energy)


def unit_change_sentences(report: Report, code: str) -> Iterator[str]:
    """Yield what the master did to one of the faction's units before the turn, if it played that turn."""
    names = Names(report.view)
    for subject, was, now in report.changes.own.units:
        if subject != code or now is None:
            continue
        if was is None:
            yield _(
                "Before the turn, the master gave you {unit}: {what}.", unit=code, what=_describe_new_unit(now, names)
            )
        else:
            differences = comma_list(_unit_differences(was, now, names))
            yield _("Before the turn, the master changed {unit}: {what}.", unit=code, what=differences)


def _unit_sentences(changes: Sequence[Change[UnitFacts | None]], names: Names) -> Iterator[str]:
    gained = {code: _describe_new_unit(now, names) for code, was, now in changes if now and not was}
    altered = {code: comma_list(_unit_differences(was, now, names)) for code, was, now in changes if was and now}
    yield from listed(_("Units given:"), with_details(gained))
    yield from listed(_("Units moved or changed:"), with_details(altered))
    yield from listed(_("Units taken away:"), (code for code, _was, now in changes if now is None))


def _describe_new_unit(unit: UnitFacts, names: Names) -> str:
    kind = f"{names.kind(unit.kind)} {unit.strength or ''}".strip()
    return f"{kind}, {unit.at}"


def _unit_differences(was: UnitFacts, now: UnitFacts, names: Names) -> Iterator[str]:
    if was.at != now.at:
        yield f"{was.at} → {now.at}"
    if was.kind != now.kind:
        yield f"{names.kind(was.kind)} → {names.kind(now.kind)}"
    if was.strength != now.strength:
        yield _("strength {was} → {now}", was=was.strength, now=now.strength)
    if was.hidden != now.hidden:
        yield _("hidden") if now.hidden else _("no longer hidden")
    if was.aboard != now.aboard:
        yield _("aboard {fleet}", fleet=now.aboard) if now.aboard else _("put ashore")
    if was.name != now.name:
        yield _("name: {name}", name=now.name or "—")
    if was.owner != now.owner:
        yield _("owner: {owner}", owner=now.owner or "—")


def _enterprise_sentences(changes: Sequence[Change[SitedEnterprise | None]], names: Names) -> Iterator[str]:
    gained = [_describe_enterprise(now, names) for _id, was, now in changes if now and not was]
    altered = [_describe_altered_enterprise(was, now, names) for _id, was, now in changes if was and now]
    lost = [_describe_enterprise(was, names) for _id, was, now in changes if was and not now]
    yield from listed(_("Enterprises given:"), sorted(gained), "; ")
    yield from listed(_("Enterprises moved or changed:"), sorted(altered), "; ")
    yield from listed(_("Enterprises taken away:"), sorted(lost), "; ")


def _describe_enterprise(sited: SitedEnterprise, names: Names) -> str:
    enterprise = sited.enterprise
    parts = [sited.county, names.enterprise(enterprise.name, enterprise.kind)]
    if enterprise.owner:
        parts.append(_("owner: {owner}", owner=enterprise.owner))
    if enterprise.income is not None:
        parts.append(_("income: {amount}", amount=names.goods(enterprise.income, signed=True)))
    return comma_list(parts)


def _describe_altered_enterprise(was: SitedEnterprise, now: SitedEnterprise, names: Names) -> str:
    old = _describe_enterprise(was, names)
    new = _describe_enterprise(now, names)
    return new if old == new else f"{old} → {new}"


def _card_sentences(changes: Sequence[Change[Name | None]]) -> Iterator[str]:
    gained = {f"#{serial}": str(now) for serial, was, now in changes if was is None}
    altered = {f"#{serial}": str(now) for serial, was, now in changes if was is not None and now is not None}
    lost = {f"#{serial}": str(was) for serial, was, now in changes if now is None}
    yield from listed(_("Operations given:"), with_details(gained))
    yield from listed(_("Operations changed:"), with_details(altered))
    yield from listed(_("Operations taken away:"), with_details(lost))

"""The dispute slip: why one unit fared as it did, from its own faction's report alone."""

from voevoda.base.language import _
from voevoda.documents.model import Document, Line, Section, filled
from voevoda.war.rules.model import steps
from voevoda.war.rules.model.rulings import DisbandUnits
from voevoda.war.rules.visibility.view import BattleNews, Report, Token
from voevoda.war.text.content import WarDocument, heading_for
from voevoda.war.text.names import Names, describe_token, listed, rule_number
from voevoda.war.text.report import Writer, concerned
from voevoda.war.text.rulebook import as_played
from voevoda.war.text.rulings import tell_ruling, tell_verdict
from voevoda.war.text.sentences import tell


def units_of(report: Report) -> dict[str, Token]:
    """Those that played the turn."""
    standing = {code: token for code, token in report.view.tokens.items() if token.faction == report.faction}
    return standing | {token.code: token for token in report.lost}


def dispute_slip(report: Report, code: str) -> WarDocument:
    names, writer, token = Names(report.view), Writer(report), units_of(report)[code]
    chain = [(_("{unit}: the card reads “{card}”.", unit=code, card=writer.written.get(code, "")), ["T2"])]
    if code in report.without_cards:
        chain = [(_("{unit} has no card, so it waits.", unit=code), ["T2"])]
    chain += [
        (tell_ruling(ruling, names), ["T5"])
        for ruling in report.rulings
        if (code in ruling.units if isinstance(ruling, DisbandUnits) else ruling.box.head == code)
    ]
    chain += [(tell(event, names), [rule_number(event.rule)]) for event in report.events if code in concerned(event)]
    for battle in (battle for battle in report.battles if code in dict(battle.fought)):
        told = _(
            "{battle}. Fought: {fought}. Won: {winners}. Fell: {fell}.",
            battle=names.battle(battle.place),
            fought=writer.who_fought(battle).replace("\n", "; "),
            winners=names.side(battle.winners) or _("nobody"),
            fell=listed(battle.fell) or _("nobody"),
        )
        chain += [(told, ["B1"]), _fate(report, battle, token)]
        chain += [(tell_verdict(one, names), ["T5"]) for one in report.verdicts if one.place == battle.place]
    if end := report.view.tokens.get(code):
        taken = (one for one in report.captures if (one.county, one.faction) == (end.at, report.faction))
        chain += [(tell(one, names), ["C1"]) for one in taken]
        county = report.view.counties.get(end.at)
        if county and county.holder != report.faction:
            chain.append((_("{county} does not pass to you.", county=names.sector(end.at)), ["C1"]))
        chain.append((_("{unit} ends the turn in {sector}.", unit=code, sector=writer.whereabouts(end)), []))
    lines = [
        Line(text + (f" [{listed(f'§{rule}' for rule in rules)}]" if rules else ""), f"{number}.")
        for number, (text, rules) in enumerate(chain, start=1)
    ]
    cited = dict.fromkeys(rule for _text, rules in chain for rule in rules)
    quoted = [Line(as_played(rule, report.view.rules), f"§{rule}") for rule in cited]
    what = _("Why {unit} fared as it did in turn {turn}", unit=code, turn=report.turn)
    sections = filled(Section(_("What happened"), lines), Section(_("The rules that bear on it"), quoted, small=True))
    about = describe_token(Token(code, token.faction, token.kind, "", strength=token.strength, name=token.name))
    return Document(heading_for(report.view, what, report.faction), [Line(about, code)], None, sections)


def _fate(report: Report, battle: BattleNews, token: Token) -> tuple[str, list[str]]:
    """Worked out from who won and who fell. The battle's own record would tell a total, a line or a secret ruling."""
    code, won = token.code, report.faction in battle.winners
    boarded = any(isinstance(one, steps.Boarded) and one.box.head == code for one in report.events)
    landed = any(isinstance(one, steps.Landed) and one.passenger == code for one in report.events)
    if (boarded or token.aboard) and not landed:
        return _("{unit} shares the fate of its fleet.", unit=code), ["B3", "B4", "B5"]
    if code not in battle.fell:
        return _("{unit} survives.", unit=code), ["B3", "B5"]
    if token.kind == "bluff":
        return _("{unit} is a bluff, and no bluff survives a battle.", unit=code), ["B7"]
    if won:
        return _("Its side won, but {unit} fell to pay for the victory.", unit=code), ["B3", "B5"]
    return _("Its side did not win, so {unit} is destroyed.", unit=code), ["B4"]

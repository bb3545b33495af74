"""Which cards are in, and the list for checking them against the stack."""

from collections import defaultdict
from collections.abc import Callable, Container
from functools import partial

from voevoda.base.language import _, by_look
from voevoda.ui.page import Link, Page, Part, Toned, joined
from voevoda.war.campaign.draft import Draft
from voevoda.war.campaign.wording import tell_stranded
from voevoda.war.rules.model.cards import form_of, is_form
from voevoda.war.rules.orders import write_card
from voevoda.war.ui.session import Session

_MOST_READ_BACK = 300

Pick = Callable[[str], object]


def write_tally(page: Page, session: Session, warned: Container[str], pick: Pick) -> None:
    draft, view = session.campaign.draft, session.view
    playing = {key: one for key, one in view.factions.items() if not one.retired}
    if not session.audience.master:
        # No codes and no counts: either would tell of hidden units.
        heard = {session.game.faction_of(head) for head in draft.cards if is_form(head) or head in view.tokens}
        for key, faction in playing.items():
            page.line(faction, ": ", _("cards have come in") if key in heard else Toned(_("no cards yet"), "faint"))
        return

    def links(codes: list[str]) -> list[Part]:
        return joined([Link(code, partial(pick, code)) for code in codes], 20)

    def count(codes: list[str]) -> list[Part]:
        missing = [code for code in codes if code not in draft.cards]
        counted = " " + _("{count} of {total}", count=len(codes) - len(missing), total=len(codes))
        if not missing:
            return [Toned(counted + " ✓", "good")]
        return [counted + ": ", *links(missing)]

    for text in tell_stranded(draft, session.game):
        page.line(Toned(text, "warning"))
    owners: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for token in view.tokens.values():
        owners[token.faction][str(token.owner)].append(token.code)
    for key, faction in playing.items():
        codes, form = [code for own in owners[key].values() for code in own], form_of(key)
        has_form: list[Part] = [" · ", Link(_("global form"), partial(pick, form)), Toned(" ✓", "good")]
        page.line(faction, *count(codes), *has_form * (form in draft.cards))
        if len(owners[key]) > 1 and not all(code in draft.cards for code in codes):
            by_owner: list[Part] = []
            for owner, own in list(owners[key].items())[:20]:
                by_owner += [" · ", Toned(owner or _("no owner"), "faint"), *count(own)]
            page.line(*by_owner[1:], indent=17)
        for mark, words, heads in (("?", _("to come back to"), draft.doubts), ("⚠", _("with warnings"), warned)):
            if doubtful := [code for code in (*codes, form) if code in heads]:
                page.line(Toned(f"{mark} {words}: ", "warning"), *links(doubtful), indent=17)


def write_read_back(page: Page, draft: Draft, warned: Container[str], pick: Pick, withdraw: Pick) -> None:
    if not draft.typed:
        page.line(Toned(_("Cards are listed here in the order typed."), "faint"))
    latest = {entry.card.head: number for number, entry in enumerate(draft.typed, start=1)}
    for number, entry in list(enumerate(draft.typed, start=1))[-_MOST_READ_BACK:]:
        head, written = entry.card.head, write_card(entry.card)
        if head not in draft.cards or not (entry.card.is_form or latest[head] == number):
            gone = _("replaced") if head in draft.cards else _("withdrawn")
            page.line(Toned(f"{number}. {written} ({gone})", "faint"))
            continue
        parts: list[Part] = [Toned(f"{number}. ", "faint"), Link(head, partial(pick, head)), written[len(head) :]]
        if head in warned:
            parts.append(Toned(" ⚠", "warning"))
        if by_look(entry.text) != by_look(written):
            parts.append(Toned(" · " + _("typed: {text}", text=entry.text), "faint"))
        if entry.note:
            parts.append(Toned(" · " + _("note: {text}", text=entry.note), "warning"))
        page.line(*parts, " · ", Link(_("withdraw"), partial(withdraw, head)))

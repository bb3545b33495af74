"""Finds things in a view, so it can find nothing that its reader may not know."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from voevoda.base.language import Name, _, by_key, by_look, other_layout
from voevoda.war.rules.visibility.view import View
from voevoda.war.text.names import Names, describe_token, enterprise_name, listed


class Found(NamedTuple):
    title: str
    about: str
    sector: str = ""
    units: tuple[str, ...] = ()
    faction: str = ""


def _everything(view: View, cards: Mapping[str, tuple[str, str, bool]]) -> Iterator[tuple[tuple[str, ...], Found]]:
    names, owners = Names(view), dict[tuple[Name, str], list[str]]()
    for code, token in view.tokens.items():
        about = f"{describe_token(token)} · {names.faction(token.faction)} · {names.sector(token.at)}"
        yield (code, *token.name.spellings), Found(code, about, token.at, (code,))
        owners.setdefault((token.owner, token.faction), []).append(code)
    for (owner, faction), codes in owners.items():
        about = f"{_('Owner').lower()} · {names.faction(faction)} · " + listed(
            f"{c} ({view.tokens[c].at})" for c in codes
        )
        yield owner.spellings, Found(str(owner), about, view.tokens[codes[0]].at, tuple(codes))
    for code, sector in view.board.sectors.items():
        county = view.counties.get(code)
        about = (
            f"{_('county')} · {names.faction(county.holder) if county.seen != 0 else _('not seen')}"
            if county
            else _("sea sector")
        )
        yield (code, *sector.name.spellings), Found(names.sector(code), about, code)
        for one in county.enterprises if county else ():
            title = enterprise_name(one.name, one.kind)
            yield (title, *one.name.spellings), Found(title, names.sector(code), code)
    for code, item in view.items.items():
        about = listed(filter(None, (_("item"), item.bearer, names.sector(item.at))))
        yield (code, *item.name.spellings), Found(f"{code} ({item.name})", about, item.at)
    for serial, (faction, operation, spent) in cards.items():
        about = listed((names.operation(operation), names.faction(faction), _("spent") if spent else _("unspent")))
        yield (serial, *view.rules.card(operation).name.spellings), Found(f"#{serial}", about, faction=faction)
    for key, faction_look in view.factions.items():
        yield faction_look.name.spellings, Found(str(faction_look.name), _("Faction").lower(), faction=key)


def search(
    typed: str, view: View, cards: Mapping[str, tuple[str, str, bool]], fallen: Mapping[str, int]
) -> list[Found]:
    """The cards are by serial: a faction, an operation, and whether it is spent. Whole matches come first."""
    gone = (((code,), Found(code, _("left the game in turn {turn}", turn=turn))) for code, turn in fallen.items())
    typed = " ".join(typed.split()).lstrip("#№")
    wanted = ((by_look, by_look(typed)), (by_key, by_key(typed)), (by_key, by_key(other_layout(typed))))
    ranked = []
    for spellings, found in chain(_everything(view, cards), gone) if typed else ():
        folded = ((fold(text), sought, way) for text in spellings for way, (fold, sought) in enumerate(wanted))
        ranks = [(text != sought, not text.startswith(sought), way) for text, sought, way in folded if sought in text]
        ranked += [(min(ranks), found)] if ranks else []
    return [found for _rank, found in sorted(ranked, key=lambda one: one[0])]

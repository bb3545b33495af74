"""Sector codes: a province's letter and a number. No two look alike, in either alphabet."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, product

from msgspec import structs

from voevoda.base.codes import LONGEST_CODE, is_code
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, by_look
from voevoda.maps.model.board import Place, Sector, border
from voevoda.maps.model.editable_map import Plan

SEA, NO_PROVINCE = "S", "N"

# First those that are also Cyrillic letters. I and O pass for digits, and F and U are left to units.
_LETTERS = "ABCEHKMPTXDGJLQRVWYZ"


def letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(_LETTERS, repeat=length))


def _prefix(code: str) -> str:
    return code.rstrip("0123456789")


def new_province_id(plan: Plan) -> str:
    taken = {by_look(_prefix(code)) for code in (*plan.provinces, *plan.sectors)}
    return next(letter for letter in letters() if by_look(letter) not in taken)


class Coder:
    """Hands out free codes."""

    def __init__(self, plan: Plan, freed: Collection[str] = ()) -> None:
        self._plan = plan
        self._taken = {by_look(code) for code in (*plan.sectors, *plan.fixed_codes) if code not in freed}
        self._numbers: Counter[str] = Counter()
        self._letters: dict[str, str] = {}

    def letter(self, sector: Sector) -> str:
        key = sector.province
        if sector.sea or not key:
            return SEA if sector.sea else NO_PROVINCE
        if re.fullmatch(r"[^\W\d_]{1,4}", key):
            return key.upper()
        if key not in self._letters:
            # A file from elsewhere may call its provinces anything.
            used = Counter(filter(None, map(_prefix, self._plan.counties_of.get(key, ()))))
            spoken_for = {*self._letters.values(), *self._plan.provinces}
            choices = [prefix for prefix, _times in used.most_common(1) if prefix not in (SEA, NO_PROVINCE)]
            self._letters[key] = next(
                one for some in (choices, letters()) for one in some if one not in spoken_for and is_code(one + "99999")
            )
        return self._letters[key]

    def code_for(self, sector: Sector) -> str:
        letter = self.letter(sector)
        while True:
            self._numbers[letter] += 1
            if by_look(code := f"{letter}{self._numbers[letter]}") not in self._taken:
                self._taken.add(by_look(code))
                return code

    def coded(self, sector: Sector) -> Sector:
        return structs.replace(sector, code=self.code_for(sector))


def recode(plan: Plan, codes: Mapping[str, str]) -> Plan:
    """All at once, so that two sectors can swap their codes."""
    codes = {old: new for old, new in codes.items() if old != new}
    taken = {by_look(code): code for code in (*plan.sectors, *plan.fixed_codes) if code not in codes}
    for old, new in codes.items():
        if old in plan.fixed_codes:
            raise RefusalError(_("The code {code} is on cards and reports already, so it cannot change.", code=old))
        if not is_code(new):
            cause = _(
                "“{typed}” is no code: use up to {limit} letters and digits.", typed=excerpt(new), limit=LONGEST_CODE
            )
            raise RefusalError(cause)
        if twin := taken.get(by_look(new)):
            cause = _("The code {code} is already in use, or looks just like {twin}.", code=new, twin=twin)
            raise RefusalError(cause)
        taken[by_look(new)] = new
    return renamed(plan, codes) if codes else plan


def renamed(plan: Plan, codes: Mapping[str, str]) -> Plan:
    def now(code: str) -> str:
        return codes.get(code, code)

    def relinked(links: Iterable[Place]) -> frozenset[Place]:
        return frozenset(border(now(one), now(other)) for one, other in links)

    return replace(
        plan,
        sectors={now(c): structs.replace(one, code=now(c)) if c in codes else one for c, one in plan.sectors.items()},
        provinces={
            key: structs.replace(one, capital=one.capital and now(one.capital)) for key, one in plan.provinces.items()
        },
        mesh=plan.mesh.renamed(codes),
        labels={now(code): place for code, place in plan.labels.items()},
        fords=relinked(plan.fords),
        barriers=relinked(plan.barriers),
    )


def suggested_codes(plan: Plan, chosen: Iterable[str]) -> dict[str, str]:
    """A capital first, and then as a page is read."""
    free = [code for code in chosen if code not in plan.fixed_codes]
    coder, row = Coder(plan, set(free)), plan.mesh.size

    def order(code: str) -> tuple[bool, int, float]:
        x, y = plan.place_of(code)
        return code not in plan.capitals, -round(y / row), x

    return {code: coder.code_for(plan.sectors[code]) for code in sorted(free, key=order)}


def following(before: Plan, after: Plan, chosen: Iterable[str]) -> dict[str, str]:
    """New codes for sectors that changed their province or kind. One that the master chose is left alone."""
    was, coder = Coder(before), Coder(after)
    return {
        code: coder.code_for(after.sectors[code])
        for code in chosen
        if code not in after.fixed_codes
        and _prefix(code) == was.letter(before.sectors[code]) != coder.letter(after.sectors[code])
    }

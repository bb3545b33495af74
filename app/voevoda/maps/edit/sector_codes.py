"""Sector codes: a province's letter and a number. No two look alike, in either alphabet."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, count, product
from string import digits

from msgspec import structs

from voevoda.base.codes import LONGEST_CODE, is_code
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, fold_by_look
from voevoda.maps.model.board import Place, Sector, border
from voevoda.maps.model.editable_map import EditableMap

_SEA_PREFIX = "S"
_NO_PROVINCE_PREFIX = "N"

# First those that are also Cyrillic letters. I and O pass for digits, and F and U are left to units.
_LETTERS = "ABCEHKMPTXDGJLQRVWYZ"
_FEW_LETTERS = re.compile(r"[^\W\d_]{1,4}")
_LONGEST_NUMBER = "99999"  # a prefix must leave room for it


def province_letters() -> Iterator[str]:
    """Yield ids for provinces without end: single letters, then pairs of them, and so on."""
    for length in count(1):
        for letters in product(_LETTERS, repeat=length):
            yield "".join(letters)


def _prefix_of(code: str) -> str:
    return code.rstrip(digits)


def new_province_id(world: EditableMap) -> str:
    """Return the first letter that looks like no province's id, and like no sector's prefix."""
    taken = {fold_by_look(_prefix_of(code)) for code in (*world.provinces, *world.sectors)}
    return next(letter for letter in province_letters() if fold_by_look(letter) not in taken)


class CodeAllocator:
    """Hands out codes that are free on a map, each only once."""

    def __init__(self, world: EditableMap, freed: Collection[str] = ()) -> None:
        """Count the map's codes as taken, except for those that are freed."""
        self._world = world
        self._taken = {fold_by_look(code) for code in (*world.sectors, *world.fixed_codes) if code not in freed}
        self._last_numbers: Counter[str] = Counter()  # by prefix
        self._chosen_prefixes: dict[str, str] = {}  # by province, where its id cannot be its prefix

    def prefix_for(self, sector: Sector) -> str:
        """Return the letters with which a sector's code should begin."""
        if sector.sea:
            return _SEA_PREFIX
        province_id = sector.province
        if not province_id:
            return _NO_PROVINCE_PREFIX
        if _FEW_LETTERS.fullmatch(province_id):
            return province_id.upper()
        # A file from elsewhere may call its provinces anything.
        if province_id not in self._chosen_prefixes:
            self._chosen_prefixes[province_id] = self._choose_prefix(province_id)
        return self._chosen_prefixes[province_id]

    def _choose_prefix(self, province_id: str) -> str:
        """Return the prefix that most of a province's counties have, if that is free, or else a free letter."""
        prefixes = map(_prefix_of, self._world.counties_of.get(province_id, ()))
        usage = Counter(prefix for prefix in prefixes if prefix)
        usual = [prefix for prefix, _times in usage.most_common(1) if prefix not in (_SEA_PREFIX, _NO_PROVINCE_PREFIX)]
        spoken_for = {*self._chosen_prefixes.values(), *self._world.provinces}
        candidates = chain(usual, province_letters())
        return next(prefix for prefix in candidates if prefix not in spoken_for and is_code(prefix + _LONGEST_NUMBER))

    def code_for(self, sector: Sector) -> str:
        """Take the next free code that suits a sector."""
        prefix = self.prefix_for(sector)
        while True:
            self._last_numbers[prefix] += 1
            code = f"{prefix}{self._last_numbers[prefix]}"
            if fold_by_look(code) not in self._taken:
                self._taken.add(fold_by_look(code))
                return code

    def with_new_code(self, sector: Sector) -> Sector:
        """Return the sector with the next free code that suits it."""
        return structs.replace(sector, code=self.code_for(sector))

    def new_sector(self, *, sea: bool, province: str | None = None) -> Sector:
        """Return a nameless sector with a free code. The province is ignored for the sea."""
        return self.with_new_code(Sector("", sea, province=None if sea else province))


def change_codes(world: EditableMap, new_codes: Mapping[str, str]) -> EditableMap:
    """Check the new codes, and change them all at once, so that two sectors can swap theirs."""
    changes = {old: new for old, new in new_codes.items() if old != new}
    taken = {fold_by_look(code): code for code in (*world.sectors, *world.fixed_codes) if code not in changes}
    for old, new in changes.items():
        if old in world.fixed_codes:
            raise RefusalError(_("The code {code} is on cards and reports already, so it cannot change.", code=old))
        if not is_code(new):
            problem = _(
                "“{typed}” is no code: use up to {limit} letters and digits.", typed=excerpt(new), limit=LONGEST_CODE
            )
            raise RefusalError(problem)
        if twin := taken.get(fold_by_look(new)):
            problem = _("The code {code} is already in use, or looks just like {twin}.", code=new, twin=twin)
            raise RefusalError(problem)
        taken[fold_by_look(new)] = new
    return with_codes_changed(world, changes) if changes else world


def with_codes_changed(world: EditableMap, new_codes: Mapping[str, str]) -> EditableMap:
    """Return the map with codes changed wherever it names them. The new codes are not checked."""

    def new_code(code: str) -> str:
        return new_codes.get(code, code)

    def new_links(links: Iterable[Place]) -> frozenset[Place]:
        return frozenset(border(new_code(first), new_code(second)) for first, second in links)

    sectors = {}
    for code, sector in world.sectors.items():
        sectors[new_code(code)] = structs.replace(sector, code=new_code(code)) if code in new_codes else sector
    provinces = {}
    for province_id, province in world.provinces.items():
        if province.capital:
            province = structs.replace(province, capital=new_code(province.capital))
        provinces[province_id] = province
    return replace(
        world,
        sectors=sectors,
        provinces=provinces,
        mesh=world.mesh.renamed(new_codes),
        labels={new_code(code): place for code, place in world.labels.items()},
        fords=new_links(world.fords),
        barriers=new_links(world.barriers),
    )


def suggested_codes(world: EditableMap, codes: Iterable[str]) -> dict[str, str]:
    """Return fresh codes for these sectors: a province's capital is numbered first, and the rest as a page is read."""
    changeable = [code for code in codes if code not in world.fixed_codes]
    allocator = CodeAllocator(world, freed=set(changeable))
    in_order = sorted(as_a_page_is_read(world, changeable), key=lambda code: code not in world.capitals)
    return {code: allocator.code_for(world.sectors[code]) for code in in_order}


def as_a_page_is_read(world: EditableMap, codes: Iterable[str]) -> list[str]:
    """Return some sectors in rows from the top, and each row from the left."""
    row_height = world.mesh.usual_sector_size

    def place_on_page(code: str) -> tuple[int, float]:
        x, y = world.label_place(code)
        return -round(y / row_height), x

    return sorted(codes, key=place_on_page)


def codes_with_wrong_letter(world: EditableMap) -> list[str]:
    """Return the codes that may change, and have the letter of another province or terrain than their sector's.

    A code whose letter the master chose is not among them.
    """
    allocator = CodeAllocator(world)
    right_prefixes = {code: allocator.prefix_for(sector) for code, sector in world.sectors.items()}
    usual_prefixes = {_SEA_PREFIX, _NO_PROVINCE_PREFIX, *right_prefixes.values(), *map(str.upper, world.provinces)}
    return [
        code
        for code, right_prefix in right_prefixes.items()
        if _prefix_of(code) != right_prefix and _prefix_of(code) in usual_prefixes and code not in world.fixed_codes
    ]

"""What a form offers for each slot of a command. Each choice is the words to write, with the text to show for them."""

from collections.abc import Mapping

from voevoda.base.language import _
from voevoda.realm.client.letter import quoted
from voevoda.realm.rules.model.goods import lacking
from voevoda.realm.rules.model.rules import COINS, FOOD, BuildingType, Definition, Technology
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.model.world import (
    KIND_BY_LETTER,
    Building,
    City,
    Force,
    Offer,
    Record,
    Ship,
    Spy,
    TradeRoute,
    Unit,
)
from voevoda.realm.rules.orders.words import ALL, THING_KINDS, WORD_LISTS, Slot
from voevoda.realm.rules.turn.ways import Traveller, WayFinder
from voevoda.realm.text.names import Names, branch_name, format_cell, format_number, kind_name

Options = dict[str, str]  # the text to show, by the words to write

USUAL_BUILDERS = 200

_USUAL_UNIT = 50  # people


class Choices:
    """Lists what fits a slot, in a state's view as the letter has so far changed it."""

    def __init__(self, view: View, ordered: View | None = None) -> None:
        self._reported = Names(view)
        self.names = Names(ordered) if ordered else self._reported
        self._survey = self.names.survey
        self._reader = view.reader

    # Things

    def reference(self, thing: Record) -> str:
        """Return how orders name a thing. One that the letter itself makes has no code yet, and needs a name."""
        if self._reported.survey.find(thing.code):
            return thing.code
        if isinstance(thing, Unit | Ship):
            force = self._survey.world.forces[thing.force]
            return self.reference(force) if len(self._survey.members_of(force)) == 1 else ""
        return quoted(str(thing.name)) if isinstance(thing, City | Building | Force | Spy) else ""

    def title(self, thing: Record) -> str:
        """Return what a thing is called on screen."""
        title = self.names.thing(thing.code)
        if isinstance(thing, Force) and not thing.name and self._survey.has_only_caravans(thing):
            title = f"{kind_name('K')} {thing.code}"
        if self._reported.survey.find(thing.code):
            return title
        return _("{thing} (new)", thing=title.removesuffix(thing.code).strip())

    def thing_called(self, reference: str) -> Record | None:
        """Return the thing that these words of a choice stand for."""
        if found := self._survey.find(reference):
            return found
        things = [*self._survey.world.buildings.values(), *self._survey.movers(self._reader)]
        return next((thing for thing in things if reference and self.reference(thing) == reference), None)

    def _things(self, slot: Slot) -> Options:
        options = {}
        for kind in dict.fromkeys(KIND_BY_LETTER[letter] for letter in slot.among):
            for code, thing in self._survey.table(kind).items():
                owner = self._survey.world.cities[thing.city].owner if isinstance(thing, Building) else thing.owner
                if code[0] in slot.among and (slot.kind == "code" or owner == self._reader):
                    options[self.reference(thing)] = self._describe(thing)
        options.pop("", None)
        if slot.takes_all:
            options[str(ALL)] = _("all cities")
        return options

    def _describe(self, thing: Record) -> str:
        names = self.names
        detail = ""
        match thing:
            case City() if thing.owner != self._reader:
                detail = names.state(thing.owner)
            case Building():
                detail = str(names.view.world.cities[thing.city].name)
            case Force() | Spy():
                detail = format_cell(thing.at)
            case Unit():
                detail = ", ".join([str(thing.people), *map(names.item, thing.equipment)])
                detail += f" · {format_cell(self._survey.place_of(thing))}"
            case Ship():
                detail = names.item(thing.hull)
            case Offer():
                detail = f"{names.goods(thing.goods)} · {_('price')} {format_number(thing.price)}"
            case TradeRoute():
                detail = f"{names.thing(thing.origin)} → {names.thing(thing.end)}"
        title = self.title(thing)
        if isinstance(thing, Force) and thing.name:
            title = f"{kind_name(thing.code[0])} {title}"
        return f"{title} · {detail}" if detail else title

    def caravan_path(self, origin: City, end: City) -> str:
        """Return the quickest known path for caravans between two cities, or nothing if there is none."""
        traveller = Traveller(origin.at, self._survey.rules.forces.caravan_speed, only_caravans=True)
        way = WayFinder(self.names.view, self._survey).quickest_way(traveller, end.at)
        return self.names.route(origin.at, way.cells) if way else ""

    # Slots

    def usual_value(self, verb: str, slot: Slot, subject: Record | None) -> str:
        """Return what a form begins with in a slot: the present setting, or a sensible amount, or else nothing."""
        match verb, slot.key, subject:
            case "tax", "rate", City():
                return str(subject.tax)
            case "share", "rate", City():
                return str(subject.share)
            case "ration", "ration", City():
                return format_number(subject.ration)
            case "build", "people", City():
                return str(min(subject.free, USUAL_BUILDERS))
            case _, "people", City():
                return str(min(subject.free, _USUAL_UNIT))
            case _, "people", Building():
                return str(self._survey.world.cities[subject.city].jobs.get(subject.code, 0))
            case _, "people", Unit() | Ship():
                return str(subject.people)
            case _, "equipment", Unit():
                return ", ".join(map(self.names.item, subject.equipment))
            case "recruit", "equipment", City():
                return next(iter(self.equipment("weapon", subject)), "")
            case "make", "item", Building() if subject.product:
                return str(self.names.rules.items[subject.product].name)
            case "make", "item", Building():
                return next(iter(self.options(slot, subject)), "")
            case "queue", _, _:
                return ", ".join(map(self.names.technology, self.names.view.world.states[self._reader].queue))
            case "tactic", "tactic", Force():
                return str(WORD_LISTS["tactic"][subject.tactic])
            case "buy", "price", Offer():
                return format_number(subject.price)
            case "buy", "count", Offer():
                return str(sum(subject.goods.values()))
        return ""

    def options(self, slot: Slot, subject: Record | None = None) -> Options:
        """Return the choices for a slot. `subject` is what the command's first slot names, and narrows them."""
        if slot.kind in THING_KINDS:
            return {words: text for words, text in self._things(slot).items() if not subject or words != subject.code}
        if slot.kind == "word":
            return {str(word): str(word).lower() for word in WORD_LISTS[slot.among].values()}
        if slot.key == "other":
            states = self.names.view.world.states
            return {code: self.names.state(code) for code in states[self._reader].stances if not states[code].is_out}
        if slot.kind == "goods":
            return self._goods(slot, subject)
        return {str(entry.name): self._offer(entry, subject) for entry in self.definitions(slot, subject).values()}

    def _offer(self, definition: Definition, subject: Record | None) -> str:
        """Return a definition's name, and for a building what the city lacks for it."""
        match definition, subject:
            case BuildingType(), City() if shortfall := lacking(subject.goods, definition.cost):
                return _("{building} · lacking: {goods}", building=definition.name, goods=self.names.goods(shortfall))
            case Technology(), _:
                return f"{definition.name} · {branch_name(definition.branch)}"
        return str(definition.name)

    def definitions(self, slot: Slot, subject: Record | None = None) -> Mapping[str, Definition]:
        """Return the definitions that a slot may name, by key. It has none if it is of another kind."""
        rules = self.names.rules
        state = self.names.view.world.states[self._reader]
        match slot.kind:
            case "technologies":
                return self._subjects_for(subject)
            case "subjects":
                return {key: rules.technologies[key] for key in state.heard}
            case "buildings":
                is_inland = isinstance(subject, City) and not self._survey.is_by_water(subject.at)
                fitting = {key: kind for key, kind in rules.buildings.items() if not (kind.by_water and is_inland)}
                # A Palace is seldom wanted, and must not be what the form first offers.
                return self._unlocked(dict(sorted(fitting.items(), key=lambda pair: pair[1].sector == "palace")))
            case "improvements":
                return self._unlocked(rules.improvements)
            case "items" if slot.key == "hull":
                return {key: rules.items[key] for key in self._stock(subject) if rules.items[key].kind == "hull"}
            case "items":
                return self.products_of(subject)
        return {}

    def _unlocked(self, catalogue: Mapping[str, Definition]) -> dict[str, Definition]:
        return {key: entry for key, entry in catalogue.items() if self._survey.knows(self._reader, entry.technology)}

    def _subjects_for(self, city: Record | None) -> dict[str, Definition]:
        """Return what may be studied. What the city has schools for comes first."""
        survey = self._survey
        buildings = survey.buildings_in(city) if isinstance(city, City) else []
        branches = {survey.type_of(building).branch for building in buildings}
        subjects = [pair for pair in survey.rules.technologies.items() if survey.may_study(self._reader, pair[0])]
        return dict(sorted(subjects, key=lambda pair: pair[1].branch not in branches))

    def products_of(self, building: Record | None) -> dict[str, Definition]:
        """Return what a building could make with the state's knowledge and its city's zone."""
        survey = self._survey
        items = survey.rules.items
        if isinstance(building, Building):
            sources = survey.sources_in(survey.planet.zone(survey.world.cities[building.city].at), self._reader)
            items = {
                key: item
                for key, item in items.items()
                if item.trade in survey.type_of(building).trades and (not item.sources or sources & {*item.sources})
            }
        return self._unlocked(items)

    def _stock(self, subject: Record | None) -> dict[str, int]:
        """Return the items in the subject's city, with those that a unit carries, or else those in every city."""
        survey = self._survey
        city = subject if isinstance(subject, City) else None
        stock: dict[str, int] = {}
        if isinstance(subject, Unit | Ship):
            city = survey.city_at(survey.place_of(subject))
        if isinstance(subject, Unit):
            stock = dict.fromkeys(subject.equipment, subject.people)
        for holder in [city] if city else survey.cities_of(self._reader):
            for key, amount in holder.goods.items():
                if key in survey.rules.items:
                    stock[key] = stock.get(key, 0) + amount
        return stock

    def equipment(self, kind: str, subject: Record | None) -> Options:
        """Return the weapons, the armour or the gear that is at hand, with how many there are."""
        items = self.names.rules.items
        stock = self._stock(subject)
        return {self.names.item(key): self.names.goods({key: stock[key]}) for key in stock if items[key].kind == kind}

    def _goods(self, slot: Slot, subject: Record | None) -> Options:
        """Return food, coins, what is in store and what can be made. A ship takes only naval weapons."""
        items = self.names.rules.items
        keys = dict.fromkeys([*self._stock(subject), *self._unlocked(items)])
        if slot.key == "arms":
            return {self.names.item(key): self.names.item(key) for key in keys if items[key].kind == "naval"}
        stock_words = [str(WORD_LISTS["stock"][key]).lower() for key in (FOOD, COINS)]
        return {word: word for word in (*stock_words, *map(self.names.item, keys))}

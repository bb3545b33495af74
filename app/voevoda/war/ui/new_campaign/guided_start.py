"""The guided start, once there is a map: the factions, their kit, and the house rules."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QListWidget, QSizePolicy, QStackedWidget, QWidget

from voevoda.base.checked_fields import LARGEST_NUMBER, LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.maps.edit.attributes import heart_of
from voevoda.maps.edit.sector_table import plain
from voevoda.maps.model.editable_map import Plan
from voevoda.painting.map.outlines import Outlines
from voevoda.ui.campaign.workspace import PANEL_WIDTH
from voevoda.ui.fields import Choice, form, number
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, framed, holding, label, row, say
from voevoda.war.files.starting_kit import USUAL_KIT, Seat, new_look, starter_game, usual_seats
from voevoda.war.rules.model.rules import Rules, default_rules
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.house_rules import groups_of
from voevoda.war.text.names import priced_name
from voevoda.war.ui.look_form import LookForm, shield_icon
from voevoda.war.ui.map_view import MapView, Picture, bare_view
from voevoda.war.ui.rules_form import RulesForm

_MOST_IN_KIT = 50


@dataclass
class Answers:
    """They outlive a change of language, and a step back to the map."""

    plan: Plan
    seats: list[Seat]
    title: str = ""
    kit: dict[str, int] = field(default_factory=USUAL_KIT.copy)
    rules: Rules = field(default_factory=default_rules)
    secret: str = field(default_factory=secrets.token_hex)
    capitals: dict[str, str] = field(default_factory=dict)  # those chosen here, by province; empty is none

    def on(self, plan: Plan) -> "Answers":
        peopled = [key for key, counties in plan.counties_of.items() if counties]
        if not self.seats or plan.provinces.keys() != self.plan.provinces.keys():
            self.seats = usual_seats(plan.board)
        self.plan, self.seats = plan, [seat if seat.home in peopled else Seat(seat.look) for seat in self.seats]
        # An imported map seldom has capitals, and without them the game would have no forts.
        wished = {} if plan.capitals else {key: heart_of(plan, key) for key in peopled}
        for key, code in (wished | self.capitals).items():
            if key in peopled and not plan.provinces[key].capital and code in ("", *plan.counties_of[key]):
                self._mark_capital(key, code)
        return self

    def _mark_capital(self, province: str, code: str) -> None:
        self.plan = self.plan.with_province(replace(self.plan.provinces[province], capital=code or None))

    def choose_capital(self, province: str, code: str) -> None:
        self.capitals[province] = code
        self._mark_capital(province, code)

    @property
    def is_begun(self) -> bool:
        return (self.title, self.seats, self.kit, self.rules) != (
            "",
            usual_seats(self.plan.board),
            USUAL_KIT,
            default_rules(),
        )

    def game(self) -> Game:
        if not all(seat.look.name for seat in self.seats):
            raise RefusalError(_("A faction needs a name."))
        if any(kind.weakest > kind.strongest for kind in self.rules.kinds.values()):
            raise RefusalError(_("A kind's least strength cannot be above its greatest."))
        title = Name(plain(self.title) or _("The War"))
        return starter_game(self.plan.board, title, self.seats, self.kit, self.rules, self.secret)


class Setup(QWidget):
    def __init__(self, answers: Answers, theme: Theme, *, create: Callable[[Answers], object], back: Do) -> None:
        super().__init__()
        self.answers, self._back, self._outlines = answers, back, Outlines(answers.plan)
        self.map = MapView(
            lambda _board: self._outlines, bare_view(answers.plan, answers.rules.settings.capital_fort), theme.inks
        )
        self.map.clicked.connect(self._map_clicked)
        self.rules = RulesForm(answers.rules, groups_of(answers.rules))
        self.rules.changed.connect(self._take_rules)
        self.steps, self.trouble = QStackedWidget(), label()
        for step in (self._factions_step(), self._kit_step(), self.rules):
            self.steps.addWidget(step)
        titles = (_("Map"), _("Factions"), _("Kit"), _("House rules"))
        self.rail = [
            button(f"{n}  {text}", partial(self.go_to, n - 2), "rail") for n, text in enumerate(titles, start=1)
        ]
        for one in self.rail:
            one.setCheckable(True)
        self._next = button(_("Next"), lambda: self.go_to(self.steps.currentIndex() + 1), "main")
        self._create = button(_("Create the campaign…"), partial(create, answers), "main")
        buttons = row(button(_("Back"), lambda: self.go_to(self.steps.currentIndex() - 1)), self._next, self._create)
        side = holding(column(self.steps, self.trouble, buttons, margin=10))
        side.setFixedWidth(PANEL_WIDTH + 30)
        heading = label(_("New campaign"), "heading", wrap=False)
        heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(framed([heading], self.rail, column(self.map), side))
        self._list(0)
        self.go_to(0)

    def _factions_step(self) -> QWidget:
        self.title = QLineEdit(self.answers.title, maxLength=LONGEST_NAME, placeholderText=_("The War"))
        self.title.textEdited.connect(partial(setattr, self.answers, "title"))
        self.seats, self.look = QListWidget(), LookForm(new_look([], Name()))
        self.home = Choice(lambda key: self._change(home=key))
        self.seats.currentRowChanged.connect(self._list)
        self.look.changed.connect(lambda: self._change(look=self.look.look))
        self.capital = Choice(self._choose_capital)
        self._seat = holding(column(self.look, form((_("Province"), self.home), (_("Capital"), self.capital))))
        more = row(button(_("Add a faction"), self._add, "small"), button(_("Delete"), self._remove, "small"), None)
        about = label(_("Each faction begins by holding its province. The rest of the land is nobody's."), "faint")
        return holding(column(form((_("Campaign"), self.title)), about, self.seats, more, self._seat))

    def _kit_step(self) -> QWidget:
        self.kit = {
            key: number(0, LARGEST_NUMBER if key == "treasury" else _MOST_IN_KIT, count)
            for key, count in self.answers.kit.items()
        }
        for key, box in self.kit.items():
            box.valueChanged.connect(partial(self._take_kit, key))
        fields = form(
            *(
                (_("Treasury") if key == "treasury" else priced_name(key).capitalize(), box)
                for key, box in self.kit.items()
            )
        )
        about = _(
            "Each faction that has a province starts with this; fleets and shipyards need a coast. "
            "Afterwards you can drag its units about, or paste your own tables, under World."
        )
        return holding(column(label(about, "faint"), fields, None))

    def go_to(self, step: int) -> None:
        if step < 0:
            self._back()
            return
        self.steps.setCurrentIndex(step)
        for index, one in enumerate(self.rail):
            one.setChecked(index == step + 1)
        self._next.setVisible(step + 1 < self.steps.count())
        self._create.setVisible(step + 1 == self.steps.count())

    def _change(self, **changes: object) -> None:
        chosen, seats = self.seats.currentRow(), self.answers.seats
        seats[chosen] = seats[chosen]._replace(**changes)  # type: ignore[arg-type]
        self._list(chosen)

    def _choose_capital(self, code: str) -> None:
        self.answers.choose_capital(self.answers.seats[self.seats.currentRow()].home, code)
        self._outlines = Outlines(self.answers.plan, self._outlines)
        self._show()

    def _add(self) -> None:
        seats, plan = self.answers.seats, self.answers.plan
        home = next((key for key, own in plan.counties_of.items() if own and all(key != one.home for one in seats)), "")
        seats.append(
            Seat(new_look([one.look for one in seats], plan.provinces[home].name if home else Name(), home), home)
        )
        self._list(len(seats) - 1)
        self.look.name.setFocus()
        self.look.name.selectAll()

    def _remove(self) -> None:
        del self.answers.seats[(chosen := self.seats.currentRow()) : chosen + 1]
        self._list(chosen)

    def _map_clicked(self, sector: str) -> None:
        homes = [seat.home for seat in self.answers.seats]
        if sector and (province := self.answers.plan.sectors[sector].province) in homes:
            self._list(homes.index(province))

    def _take_kit(self, key: str, count: int) -> None:
        self.answers.kit[key] = count
        self._show()

    def _take_rules(self) -> None:
        self.answers.rules = self.rules.rules
        self._show()

    def _list(self, chosen: int) -> None:
        seats, plan = self.answers.seats, self.answers.plan
        homes = {key: f"{key} · {plan.provinces[key].name}" for key, counties in plan.counties_of.items() if counties}
        with QSignalBlocker(self.seats):
            if self.seats.count() != len(seats):
                self.seats.clear()
                self.seats.addItems([""] * len(seats))
            for index, (look, _home) in enumerate(seats):
                self.seats.item(index).setText(str(look.name))
                self.seats.item(index).setIcon(shield_icon(look))
            self.seats.setCurrentRow(chosen := min(max(chosen, 0), len(seats) - 1))
        self._seat.setVisible(bool(seats))
        if seats:
            self.look.show_look(seats[chosen].look)
            self.home.offer({"": "—", **homes}, home := seats[chosen].home)
            own = {code: f"{code} {plan.sectors[code].name}" for code in plan.counties_of.get(home, ())}
            self.capital.offer({"": "—", **own}, (home and plan.provinces[home].capital) or "")
            self.capital.setEnabled(bool(home))
        self._show()

    def _show(self) -> None:
        try:
            self.map.show_picture(Picture(master_view(self.answers.game())))
            kit, settings = self.answers.kit, self.answers.rules.settings
            is_crowded = (
                kit["army"] + kit["scouts"] > kit["barracks"] * settings.units_per_barracks
                or kit["fleet"] > kit["shipyard"] * settings.fleets_per_shipyard
            )
            say(
                self.trouble,
                _("The kit has more units than its barracks or shipyards can keep.") * is_crowded,
                "warning",
            )
        except RefusalError as refusal:
            self.refuse(refusal.problems)

    def refuse(self, problems: tuple[str, ...]) -> None:
        say(self.trouble, "\n".join(problems[:3]), "error")

"""The master's edits of a state. Each is logged with its reason."""

from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.language import _
from voevoda.realm.rules.deeds.apply_deed import FIGURES, LARGEST
from voevoda.realm.rules.model import deeds
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.model.rules import COINS, FOOD
from voevoda.realm.rules.model.world import Building, City, Force, Spy, State
from voevoda.realm.rules.orders.words import LISTS
from voevoda.realm.text.deeds import figure_name, tell_deed
from voevoda.realm.text.names import Names, cell, word
from voevoda.realm.ui.session import RealmSession
from voevoda.ui.fields import Choice, form, number
from voevoda.ui.page import Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row, say


class Hand(QWidget):
    def __init__(self, session: RealmSession, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self.at: Cell | None = None
        self.thing, self.what, self.which = (Choice(lambda _key: session.changed.emit()) for _field in range(3))
        self.value, self.reason = number(-LARGEST, LARGEST, 0), QLineEdit(maxLength=LONGEST_NAME)
        self.place, self.log, self.do_button = label(), Page(theme), button(_("Do it"), self._do, "main")
        self._form = form(
            (_("Of what"), self.thing),
            (_("Change"), self.what),
            ("", self.which),
            ("", self.value),
            (_("Reason"), self.reason),
        )
        self._filled_for: object = None
        self.setLayout(column(self._form, self.place, row(self.do_button, None), self.log))

    @property
    def takes_cell(self) -> bool:
        return self.what.key == "put"

    def _things(self, names: Names) -> dict[str, Any]:
        survey, code = names.survey, self._session.state
        cities, movers = survey.cities_of(code), survey.movers(code)
        buildings = (one for city in cities for one in survey.buildings_in(city))
        found = (
            survey.world.states[code],
            *cities,
            *movers,
            *survey.service_of(code),
            *survey.caravans_of(code),
            *buildings,
        )
        return {one.code: one for one in found}

    def _changes(self, thing: object) -> dict[str, str]:
        changes: dict[str, str] = {figure: figure_name(figure) for figure in FIGURES.get(type(thing), ())}
        if isinstance(thing, State):
            return changes | {"teach": _("give a technology"), "stance": _("a stance")}
        changes |= {"give": _("add or take goods")} if isinstance(thing, City) else {}
        changes |= {"put": _("put it on another cell")} if isinstance(thing, Force | Spy) else {}
        return changes | {"remove": _("remove it")}

    def _options(self, thing: Any, names: Names) -> dict[str, str]:
        if self.what.key == "give":
            return {key: f"{names.item(key)} ({thing.goods.get(key, 0)})" for key in (FOOD, COINS, *names.rules.items)}
        if self.what.key == "teach":
            return {key: str(one.name) for key, one in names.rules.technologies.items() if key not in thing.known}
        others = [code for code in names.view.world.states if code != thing.code and self.what.key == "stance"]
        return {
            f"{code} {key}": f"{names.state(code)}: {word('stance', key)}" for code in others for key in LISTS["stance"]
        }

    def refresh(self, picked: str) -> list[Cell]:
        """Gives the cells to mark."""

        def offer(choice: Choice, options: dict[str, str], wanted: str = "") -> None:
            choice.offer(options, next((key for key in (wanted, choice.key, *options) if key in options), None))

        things = self._things(names := self._session.names())
        offer(self.thing, {code: names.state(code) if code.isdigit() else names.thing(code) for code in things}, picked)
        offer(self.what, self._changes(thing := things[self.thing.key]))
        offer(self.which, self._options(thing, names))
        now = getattr(thing, self.what.key, 0)
        if self._filled_for != (filled := (thing.code, self.what.key, now)):
            self._filled_for, self.at = filled, None
            self.value.setValue(int(now))
        self._form.setRowVisible(self.which, self.which.count() > 0)
        self._form.setRowVisible(self.value, self.what.key == "give" or hasattr(thing, self.what.key))
        say(
            self.place,
            (f"→ {cell(self.at)}" if self.at else _("Click its new cell on the map.")) * self.takes_cell,
            "faint",
        )
        needs_option = self.what.key in ("teach", "stance")
        self.do_button.setEnabled(bool(self.at) if self.takes_cell else self.which.count() > 0 or not needs_option)
        self._write_log(names)
        located = names.survey.world.cities[thing.city] if isinstance(thing, Building) else thing
        return [] if isinstance(thing, State) else [names.survey.place_of(located), *filter(None, [self.at])]

    def _write_log(self, names: Names) -> None:
        campaign, now = self._session.campaign, self._session.game.world.turn
        with self.log as page:
            turns = [turn for turn in sorted({now, *campaign.log.turns_with("deed")}, reverse=True) if turn <= now]
            for turn in turns:
                draft = self._session.draft if turn == now else campaign.draft_of(turn)
                if draft.changes:
                    page.heading(_("Turn {turn}", turn=turn))
                for deed in reversed(draft.changes):
                    page.line(tell_deed(deed, names))
            page.line(Toned(_("Every edit is logged here. Ctrl+Z takes back this turn's last."), "faint"))

    def _deed(self) -> deeds.Deed:
        code, what, which, reason = self.thing.key, self.what.key, self.which.key, self.reason.text().strip()
        stance: Any = which.split()
        figure: Any = what
        match what:
            case "give":
                return deeds.Give(code, {which: self.value.value()}, reason=reason)
            case "teach":
                return deeds.Teach(code, which, reason=reason)
            case "stance":
                return deeds.SetStance(code, stance[0], stance[1], reason=reason)
            case "put":
                return deeds.Put(code, self.at or (0, 0), reason=reason)
            case "remove":
                return deeds.Remove(code, reason=reason)
        return deeds.SetFigure(code, figure, self.value.value(), reason=reason)

    def _do(self) -> None:
        self._session.act(self._deed(), then=self.reason.clear)

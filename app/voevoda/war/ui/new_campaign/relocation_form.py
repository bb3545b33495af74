"""The form that carries a running campaign over to its edited map."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QWidget

from voevoda.base.errors import excerpt
from voevoda.base.language import _, ngettext
from voevoda.maps.model.editable_map import EditableMap
from voevoda.ui.fields import ChoiceBox, form_layout
from voevoda.ui.widgets import Callback, button, column, label, row, scrolling, show_message, widget_of
from voevoda.war.campaign.relocation import Relocation, RelocationQuestion
from voevoda.war.rules.deeds.redraw import NOWHERE
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names, RuleNames, comma_list

# In characters.
_LONGEST_SUBJECT = 26
_LONGEST_WARNING = 200
_LONGEST_GRID_WARNING = 300


class RelocationForm(QWidget):
    """Asks where each unit, card and enterprise of a changed sector is to go, and warns of what would follow."""

    def __init__(
        self,
        game: Game,
        relocation: Relocation,
        flaw_count: int,
        apply: Callable[[dict[RelocationQuestion, str]], object],
        back: Callback,
    ) -> None:
        super().__init__()
        self._game = game
        self._relocation = relocation
        self._names = Names(master_view(game))
        self.destination_fields: dict[RelocationQuestion, ChoiceBox] = {}
        self._warnings = label()

        heading = _("Where does everything go?") if relocation.questions else _("Apply the map")
        about = _("It holds from turn {turn}. Past turns keep the map they were played on.", turn=game.state.turn)
        apply_button = button(_("Apply the map"), lambda: apply(self._answers()), "main")
        self.setLayout(
            column(
                label(heading, "heading"),
                label(about, "faint"),
                self._build_questions(),
                self._warnings,
                _grid_warning(relocation),
                _flaw_warning(flaw_count),
                row(apply_button, button(_("Back"), back)),
            )
        )
        self._show_warnings()

    def _build_questions(self) -> QWidget:
        """Return the questions, under a heading for each sector."""
        relocation = self._relocation
        rows = form_layout()
        sector = ""
        for question in relocation.questions:
            if question.sector != sector:
                sector = question.sector
                rows.addRow(label(_describe_change(question, relocation.new_map), "heading"))
            destinations = {code: self._describe_destination(question, code) for code in question.choices}
            field = ChoiceBox(lambda _key: self._show_warnings())
            field.offer(destinations, relocation.defaults[question])
            self.destination_fields[question] = field
            subject = excerpt(_describe_subject(question, self._game), _LONGEST_SUBJECT)
            rows.addRow(label(subject, wrap=False), field)
        if not relocation.questions:
            rows.addRow(label(_("No unit, card or enterprise has to move.")))
        return scrolling(widget_of(rows))

    def _describe_destination(self, question: RelocationQuestion, code: str) -> str:
        if code == NOWHERE:
            return _("the action is void") if question.kind == "card" else _("out of the game")
        text = f"{code} {self._relocation.new_map.sectors[code].name}".strip()
        if holder := self._relocation.holder_of(code):
            text += f" · {self._names.faction(holder)}"
        if fort := self._relocation.fort_of(code):
            text += f" · {_('fort')} {fort}"
        return text

    def _answers(self) -> dict[RelocationQuestion, str]:
        return {question: field.key for question, field in self.destination_fields.items()}

    def _show_warnings(self) -> None:
        """Warn of the void actions and the new battles that the present answers would bring."""
        spoiled_cards, battle_places = self._relocation.side_effects(self._answers())
        warnings = []
        if spoiled_cards:
            units = comma_list(map(self._names.head, spoiled_cards))
            warnings.append(_("These cards will have void actions: {units}.", units=units))
        if battle_places:
            places = comma_list("–".join(place) for place in battle_places)
            warnings.append(_("There will be new battles in: {places}.", places=places))
        show_message(self._warnings, "\n".join(excerpt(warning, _LONGEST_WARNING) for warning in warnings), "error")


def _grid_warning(relocation: Relocation) -> QLabel:
    """Return a label that names the ability cards which need a grid that the new map does not have."""
    text = ""
    if cards := comma_list(f"#{serial}" for serial in relocation.cards_without_a_grid()):
        text = _("This map is no longer a grid of like squares, so these cards will not work: {cards}.", cards=cards)
    warning = label()
    show_message(warning, excerpt(text, _LONGEST_GRID_WARNING), "error")
    return warning


def _flaw_warning(flaw_count: int) -> QLabel:
    text = ngettext("The checks have found {n} flaw.", "The checks have found {n} flaws.", flaw_count)
    return label(text if flaw_count else "", "warning")


def _describe_change(question: RelocationQuestion, new_map: EditableMap) -> str:
    """Say what has become of the sector that a question is about."""
    code = question.sector
    if code not in new_map.sectors:
        return _("{sector} is gone", sector=code)
    if NOWHERE not in question.choices:
        return _("{sector} is split", sector=code)
    if new_map.sectors[code].sea:
        return _("{sector} is sea now", sector=code)
    return _("{sector} is land now", sector=code)


def _describe_subject(question: RelocationQuestion, game: Game) -> str:
    """Name the unit, card or enterprise that has to move."""
    if question.kind == "unit":
        return f"{question.subject}, {game.kind_of(game.state.units[question.subject]).name}"
    if question.kind == "card":
        return _("On the card of {unit}", unit=question.subject)
    enterprises = game.state.counties[question.sector].enterprises
    enterprise = next(enterprise for enterprise in enterprises if enterprise.id == question.subject)
    return RuleNames(game.rules).enterprise(enterprise.name, enterprise.kind)

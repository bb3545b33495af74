"""The last step from an edited map to a running campaign."""

from collections.abc import Callable

from PySide6.QtWidgets import QScrollArea, QWidget

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import _, ngettext
from voevoda.maps.analysis.checks import code_flaws
from voevoda.maps.model.editable_map import Plan
from voevoda.ui.fields import Choice, form
from voevoda.ui.widgets import Do, button, column, holding, label, row, say
from voevoda.war.campaign.relocation import Question, Relocation
from voevoda.war.rules.deeds.redraw import NOWHERE
from voevoda.war.rules.model.state import Game
from voevoda.war.rules.visibility.secrecy import master_view
from voevoda.war.text.names import Names, enterprise_name, kind_name, listed


def check_playable(plan: Plan) -> None:
    if flaw := next(code_flaws(plan), None):
        raise RefusalError(flaw.text)
    if all(sector.sea for sector in plan.sectors.values()):
        raise RefusalError(_("A game needs at least one county."))


def _warning(flaws: int) -> QWidget:
    text = ngettext("The checks have found {n} flaw.", "The checks have found {n} flaws.", flaws)
    return label(text if flaws else "", "warning")


class RelocationForm(QWidget):
    def __init__(
        self, game: Game, relocation: Relocation, flaws: int, apply: Callable[[dict[Question, str]], object], back: Do
    ) -> None:
        super().__init__()
        self._relocation, self._names, self._troubles = relocation, Names(master_view(game)), label()
        self.answers: dict[Question, Choice] = {}
        questions, sector = form(), ""
        for question in relocation.questions:
            if question.sector != sector:
                sector = question.sector
                questions.addRow(label(_what_became(question, relocation.plan), "heading"))
            choice = self.answers[question] = Choice(lambda _key: self._warn())
            choices = {code: _destination(question, code, relocation, self._names) for code in question.choices}
            choice.offer(choices, relocation.defaults[question])
            questions.addRow(label(excerpt(_subject(question, game), 26), wrap=False), choice)
        if not relocation.questions:
            questions.addRow(label(_("No unit, card or enterprise has to move.")))
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setWidget(holding(questions))
        about = _("It holds from turn {turn}. Past turns keep the map they were played on.", turn=game.state.turn)
        unfit = label()
        if serials := listed(f"#{serial}" for serial in relocation.cards_without_a_grid()):
            serials = _(
                "This map is no longer a grid of like squares, so these cards will not work: {cards}.", cards=serials
            )
        say(unfit, excerpt(serials, 300), "error")
        accept = button(_("Apply the map"), lambda: apply(self._given()), "main")
        heading = label(_("Where does everything go?") if relocation.questions else _("Apply the map"), "heading")
        self.setLayout(
            column(
                heading,
                label(about, "faint"),
                scroll,
                self._troubles,
                unfit,
                _warning(flaws),
                row(accept, button(_("Back"), back)),
            )
        )
        self._warn()

    def _given(self) -> dict[Question, str]:
        return {question: choice.key for question, choice in self.answers.items()}

    def _warn(self) -> None:
        heads, places = self._relocation.troubles(self._given())
        told = [_("These cards will have void actions: {units}.", units=listed(map(self._names.head, heads)))] * bool(
            heads
        )
        told += [_("There will be new battles in: {places}.", places=listed("–".join(one) for one in places))] * bool(
            places
        )
        say(self._troubles, "\n".join(excerpt(line, 200) for line in told), "error")


def _what_became(question: Question, plan: Plan) -> str:
    code = question.sector
    if code not in plan.sectors:
        return _("{sector} is gone", sector=code)
    if NOWHERE not in question.choices:
        return _("{sector} is split", sector=code)
    return _("{sector} is sea now", sector=code) if plan.sectors[code].sea else _("{sector} is land now", sector=code)


def _subject(question: Question, game: Game) -> str:
    if question.kind == "unit":
        return f"{question.subject}, {kind_name(game.state.units[question.subject].kind)}"
    if question.kind == "card":
        return _("On the card of {unit}", unit=question.subject)
    found = next(one for one in game.state.counties[question.sector].enterprises if one.id == question.subject)
    return enterprise_name(found.name, found.kind)


def _destination(question: Question, code: str, relocation: Relocation, names: Names) -> str:
    if code != NOWHERE:
        holder = relocation.holder_of(code)
        return f"{code} {relocation.plan.sectors[code].name}".strip() + (
            f" · {names.faction(holder)}" if holder else ""
        )
    return _("the action is void") if question.kind == "card" else _("out of the game")

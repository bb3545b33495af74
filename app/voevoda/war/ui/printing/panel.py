"""The Print workspace itself: the master's choices, beside a preview of the pages that they give."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import LANGUAGES, _, ngettext
from voevoda.painting.fonts import font
from voevoda.ui.campaign.print_preview import Preview
from voevoda.ui.fields import Choice, form
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, frame, holding, label, row, say, shortcut, soon
from voevoda.war.printing.delivery import booklets_of
from voevoda.war.printing.print_queue import WIDEST_POSTER, Choices, Item
from voevoda.war.text.paper_kinds import APART, KINDS, OF_THE_PAST, PaperKind, title_of
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.printing.dispatch import Dispatch
from voevoda.war.ui.printing.tick_list import TickList
from voevoda.war.ui.session import Session
from voevoda.war.ui.workspace import Stage, Workspace

# The list of kinds begins with these two rows, each of which stands for several kinds.
_CORRECTED = "corrected"
_CYCLE = "cycle"

_LONGEST_LIST = 160  # characters


class _Occasion(NamedTuple):
    """When this changes, the workspace goes back to the last turn and to the top of its list."""

    last_commit: int
    has_corrected_papers: bool


class PrintPanel(Workspace):
    """Lets the master choose papers, look at them, and send them to the printer or to files."""

    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.dispatch = Dispatch(session, self)
        self.preview = Preview()
        stage.addWidget(self.preview)
        self._papers: list[Item] = []  # those in the preview
        self._corrected_papers: list[Item] = []
        self._occasion = _Occasion(last_commit=0, has_corrected_papers=False)
        self._build_lists()
        self._build_options()
        self._lay_out()
        shortcut(self, "Ctrl+P", self._print_button.animateClick)

    def _build_lists(self) -> None:
        self.turns = Choice(lambda _key: self._fill_lists())
        self.kinds = TickList()
        self.kinds.currentRowChanged.connect(self._show_papers)
        self.kinds.itemChanged.connect(self._store_cycle)
        self.factions = TickList()
        self.factions.currentRowChanged.connect(self._show_faction)
        self.factions.itemChanged.connect(lambda: self._store_choices(wanted=self.factions.ticks()))

    def _build_options(self) -> None:
        self.language = Choice(self._store_language)
        self.unit = Choice(lambda _key: self._show_papers())
        self._pages_across = Choice(lambda key: self._store_choices(across=int(key)))
        self._details = form(
            (_("Language"), self.language), (_("Unit"), self.unit), (_("Pages across"), self._pages_across)
        )
        self._paper_size = Choice(lambda key: self._store_choices(paper=key))
        self._inks = Choice(lambda key: self._store_choices(mono=key == "mono"))
        self._duplex = QCheckBox(_("Two-sided"))
        self._duplex.clicked.connect(lambda ticked: self._store_choices(duplex=ticked))
        self._strengths = QCheckBox(_("Strengths on cards"))
        self._strengths.clicked.connect(lambda ticked: self._store_choices(strength=ticked))

    def _lay_out(self) -> None:
        self._correction_text = label()
        self._correction_notice = frame("ask")
        self._correction_notice.setLayout(column(self._correction_text, margin=7))
        lists = row(self.kinds, column(self.factions, self._details))
        lists.setStretch(0, 1)
        lists.setStretch(1, 1)
        self._sheet_count = label(role="faint")
        self._print_button = button("", partial(self._showing_refusal, self._print), "main")
        pdf_button = button(_("Save as PDF…"), partial(self._showing_refusal, self._save_pdf))
        files_button = button(_("Files for each faction…"), partial(self._showing_refusal, self._save_files))
        self._controls = holding(
            column(
                self.turns,
                self._correction_notice,
                lists,
                row(self._paper_size, self._inks, self._duplex),
                row(self._strengths, self._sheet_count),
                self._print_button,
                row(pdf_button, files_button),
            )
        )
        self._hint = label()
        body = column(self._hint, self._controls, None, margin=10)
        body.setStretchFactor(self._controls, 1)
        self.setLayout(body)

    @property
    def _turn(self) -> int:
        """The turn that the papers follow. 0 is the opening position."""
        return int(self.turns.key)

    def opened(self) -> None:
        self._print_button.setFocus()

    def refresh(self) -> None:
        session = self.session
        self._controls.setVisible(session.audience.master)
        if not session.audience.master:
            self._hide_papers()
            return
        say(self._hint, "", "faint")
        campaign = session.campaign
        self._corrected_papers = session.press.corrected(session.press.choices)
        occasion = _Occasion(campaign.opening_of(campaign.turn), bool(self._corrected_papers))
        is_new_occasion = occasion != self._occasion
        self._occasion = occasion
        last_turn = campaign.turn - 1
        turns = {str(turn): _describe_turn(turn) for turn in range(last_turn, -1, -1)}
        self.turns.offer(turns, str(last_turn) if is_new_occasion else self.turns.key)
        self.stage.put(self.preview)
        self._fill_lists(from_top=is_new_occasion)

    def _hide_papers(self) -> None:
        say(self._hint, _("Reports hold secrets, so they are shown only in the master's view."), "faint")
        self._papers = []
        self.preview.show_booklets([])
        self.map.show_picture(Picture(self.session.view))

    # The lists

    def _fill_lists(self, *, from_top: bool = False) -> None:
        choices = self.session.press.choices
        self._list_kinds(choices, chosen="" if from_top else self.kinds.key)
        self._list_factions(choices)
        self._show_correction_notice()
        self._show_papers()

    def _list_kinds(self, choices: Choices, chosen: str) -> None:
        is_last_turn = self._turn == self.session.campaign.turn - 1
        bold = font(13, bold=True)
        with QSignalBlocker(self.kinds):
            self.kinds.clear()
            if self._corrected_papers:
                self.kinds.add_row(_CORRECTED, _("Corrected papers")).setFont(bold)
            self.kinds.add_row(_CYCLE, _("The whole cycle")).setFont(bold)
            for kind in KINDS:
                if is_last_turn or kind in OF_THE_PAST:
                    self.kinds.add_row(kind, title_of(kind), ticked=None if kind in APART else kind in choices.cycle)
            self.kinds.choose_first_of(chosen)

    def _list_factions(self, choices: Choices) -> None:
        chosen = self.factions.key
        wanted = self.session.press.factions(choices)
        with QSignalBlocker(self.factions):
            self.factions.clear()
            for key, faction in self.session.view.factions.items():
                self.factions.add_row(key, str(faction.name), ticked=key in wanted)
            self.factions.choose_first_of(chosen, *wanted)

    def _show_correction_notice(self) -> None:
        names = self.session.names
        titles = [names.faction(item.owner) if item.owner else title_of(item.kind) for item in self._corrected_papers]
        papers = excerpt(", ".join(dict.fromkeys(titles)), _LONGEST_LIST)
        self._correction_text.setText(_("A correction has changed what was printed: {papers}.", papers=papers))
        self._correction_notice.setVisible(bool(self._corrected_papers))

    # The choices that the campaign keeps

    def _store_cycle(self) -> None:
        ticks = self.kinds.ticks()
        old_cycle = self.session.press.choices.cycle
        # A past turn does not list every kind, and those that it leaves out stay as they were.
        ticked = [kind for kind in KINDS if ticks.get(kind, kind in old_cycle)]
        self._store_choices(cycle=tuple(kind for kind in ticked if kind not in APART))

    def _store_language(self, language: str) -> None:
        self._store_choices(languages=self.session.press.choices.languages | {self.factions.key: language})

    def _store_choices(self, **changes: object) -> None:
        print_queue = self.session.press
        self._showing_refusal(partial(print_queue.choose, **changes))
        self._corrected_papers = print_queue.corrected(print_queue.choices)
        soon(self, self._show_papers)  # the list is still busy with the click

    def _show_options(self, choices: Choices) -> None:
        faction = self.factions.key
        self._paper_size.offer({"a4": "A4", "letter": "Letter"}, choices.paper)
        self._inks.offer({"mono": _("Mono"), "colour": _("In colour")}, "mono" if choices.mono else "colour")
        self._duplex.setChecked(choices.duplex)
        self._strengths.setChecked(choices.strength)
        self.language.offer({"": _("as the window"), **LANGUAGES}, self.session.press.language_of(faction, choices))
        widths = [str(pages) for pages in range(2, WIDEST_POSTER + 1)]
        self._pages_across.offer({width: width for width in widths}, str(choices.across))
        self._details.setRowVisible(self.language, bool(faction))
        self._details.setRowVisible(self.unit, self.kinds.key == "slip")
        self._details.setRowVisible(self._pages_across, self.kinds.key == "poster")

    # The papers

    def _show_faction(self) -> None:
        self._show_papers()
        self.preview.turn_to(self.factions.key)

    def _show_papers(self) -> None:
        if not self.session.audience.master:
            return
        choices = self.session.press.choices
        self._show_options(choices)
        self._papers = self._chosen_papers(choices)
        booklets = booklets_of(self._papers, choices, self.session.outlines_of)
        self.preview.show_booklets(booklets, duplex=choices.duplex)
        sides = len(self.preview.sides)
        sheets = sides // 2 if choices.duplex else sides
        self._sheet_count.setText(ngettext("{n} sheet", "{n} sheets", sheets))
        title = self.kinds.currentItem().text() if self.kinds.key else ""
        self._print_button.setText(_("Print: {what} (Ctrl+P)", what=title[:1].lower() + title[1:]))

    def _chosen_papers(self, choices: Choices) -> list[Item]:
        chosen = self.kinds.key
        if chosen == _CORRECTED:
            return self._corrected_papers
        if chosen == "slip":
            return self._chosen_slip(choices)
        if chosen == _CYCLE:
            kinds: list[PaperKind] = [kind for kind in KINDS if kind in choices.cycle and kind not in APART]
        else:
            kinds = [kind for kind in KINDS if kind == chosen]
        return self.session.press.items(kinds, choices, self._turn)

    def _chosen_slip(self, choices: Choices) -> list[Item]:
        """Offer the chosen faction's units, and return the dispute slip of the chosen one, if there are any."""
        print_queue = self.session.press
        faction = self.factions.key
        units = print_queue.units(self._turn, faction) if faction else []
        if not units:
            self.unit.offer({}, None)
            return []
        unit = self.unit.key if self.unit.key in units else units[0]
        self.unit.offer({code: code for code in units}, unit)
        return [print_queue.slip(unit, choices, self._turn)]

    # Sending them

    def _showing_refusal(self, do: Do) -> None:
        try:
            do()
        except RefusalError as refusal:
            self.session.tell_refusal(refusal)

    def _print(self) -> None:
        self.dispatch.print(self._papers)

    def _save_pdf(self) -> None:
        self.dispatch.save_pdf(self._papers, self.kinds.key)

    def _save_files(self) -> None:
        print_queue = self.session.press
        if self.kinds.key == _CORRECTED:
            turn = max(item.turn for item in self._corrected_papers)
            owners = [item.owner for item in self._corrected_papers if item.owner and item.turn == turn]
            reports = print_queue.items(["packet"], print_queue.choices, turn, list(dict.fromkeys(owners)))
        else:
            kind: PaperKind = "short" if self.kinds.key == "short" else "packet"
            reports = print_queue.items([kind], print_queue.choices, self._turn)
        self.dispatch.save_files(reports)


def _describe_turn(turn: int) -> str:
    return _("After turn {turn}", turn=turn) if turn else _("Opening position")

"""The Print workspace itself: the master's choices, beside a preview of the pages that they give."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from voevoda.base import progress
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import LANGUAGES, _
from voevoda.ui.campaign.print_preview import PrintPreview
from voevoda.ui.fields import ChoiceBox, form_layout
from voevoda.ui.keys import key_name
from voevoda.ui.scale import scaled
from voevoda.ui.tasks import Work
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Callback, button, column, frame, label, row, shortcut, show_message, widget_of
from voevoda.war.printing.print_queue import WIDEST_POSTER, choices_for_paper
from voevoda.war.text.paper_kinds import FOR_A_PERSON, NEVER_IN_CYCLE, PAPER_KINDS, SELDOM_NEEDED, paper_title
from voevoda.war.ui.map_view import MapDisplay
from voevoda.war.ui.printing.paper_count import describe_paper_used
from voevoda.war.ui.printing.paper_sender import PaperSender
from voevoda.war.ui.printing.proofs import (
    CHANGES,
    CHOSEN_FACTION,
    CORRECTED,
    CYCLE,
    TICKED_FACTIONS,
    PaperSelection,
    Proofs,
    compose_reports_for_files,
    make_proofs,
)
from voevoda.war.ui.printing.tick_list import TickList, TickRow
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.workspace import WarStage, WarWorkspace

_LEAST_LIST_HEIGHT = 40  # less than Qt's own, so that the panel fits a small screen in larger type

# In characters.
_LONGEST_LIST = 160
_LONGEST_WARNING = 240


class PrintWorkspace(WarWorkspace):
    """Lets the master choose papers, look at them, and send them to the printer or to files.

    Each pick makes new proofs in a blocking task. After a Cancel, the controls go back to the proofs on show.
    """

    def __init__(self, session: WarSession, stage: WarStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.paper_sender = PaperSender(session, self)
        self.preview = PrintPreview()
        stage.addWidget(self.preview)
        self._proofs: Proofs | None = None  # the latest that were made
        self._proofs_await_refresh = False
        self._build_lists()
        self._build_options()
        self._lay_out()
        shortcut(self, "Ctrl+P", self._print_button.click)

    def _build_lists(self) -> None:
        self.turns = ChoiceBox(lambda key: self._pick(self._selection._replace(turn=int(key))))
        self.kinds = TickList()
        self.kinds.edited.connect(self._kinds_edited)
        self.all_kinds = QCheckBox(_("All kinds of paper"))
        self.all_kinds.toggled.connect(lambda: self._list_kinds(self.proofs))
        self.factions = TickList()
        self.factions.edited.connect(self._factions_edited)

    def _build_options(self) -> None:
        self.language = ChoiceBox(self._store_language)
        self.unit = ChoiceBox(lambda key: self._pick(self._selection._replace(unit=key)))
        self.readers = ChoiceBox(lambda key: self._pick(self._selection._replace(readers=key)))
        self._pages_across = ChoiceBox(lambda key: self._store_choices(across=int(key)))
        self.master_form = ChoiceBox(lambda key: self._store_choices(one_page=key == "one_page"))
        self._details = form_layout(
            (_("Language"), self.language),
            (_("Unit"), self.unit),
            (_("For whom"), self.readers),
            (_("Pages across"), self._pages_across),
            (_("Sheet's form"), self.master_form),
        )
        self.paper_size = ChoiceBox(lambda key: self._store_choices(**choices_for_paper(key)))
        self._inks = ChoiceBox(lambda key: self._store_choices(mono=key == "mono"))
        self._duplex = QCheckBox(_("Two-sided"))
        self._duplex.clicked.connect(lambda ticked: self._store_choices(duplex=ticked))
        self.sheets_too = QCheckBox(_("Only cards and slips on the roll"))
        self.sheets_too.clicked.connect(lambda ticked: self._store_choices(sheets_too=ticked))
        self._numbered = QCheckBox(_("Sheet numbers"))
        self._numbered.clicked.connect(lambda ticked: self._store_choices(numbered=ticked))
        self._strengths = QCheckBox(_("Strengths on cards"))
        self._strengths.clicked.connect(lambda ticked: self._store_choices(strength=ticked))

    def _lay_out(self) -> None:
        self._correction_text = label()
        self._correction_notice = frame("ask")
        self._correction_notice.setLayout(column(self._correction_text, margin=7))
        self._warnings = label()
        self.factions.setMinimumHeight(scaled(_LEAST_LIST_HEIGHT))
        self.kinds.setMinimumHeight(scaled(_LEAST_LIST_HEIGHT))
        lists = row(column(self.kinds, self.all_kinds), column(self.factions, self._details))
        lists.setStretch(0, 1)
        lists.setStretch(1, 1)
        self._sheet_count = label()
        self._print_button = button("", partial(self._showing_refusal, self._print), "main")
        pdf_button = button(_("Save as PDF…"), partial(self._showing_refusal, self._save_pdf))
        self._files_button = button("", self._save_files)
        self._controls = widget_of(
            column(
                self.turns,
                self._correction_notice,
                self._warnings,
                lists,
                row(self.paper_size, self._inks, self._duplex),
                self.sheets_too,
                row(self._strengths, self._numbered),
                self._sheet_count,
                self._print_button,
                row(pdf_button, self._files_button),
            )
        )
        self._hint = label()
        body = column(self._hint, self._controls, None, margin=10)
        body.setStretchFactor(self._controls, 1)
        self.setLayout(body)

    @property
    def proofs(self) -> Proofs:
        """The proofs on show. There are some whenever the controls can be seen."""
        assert self._proofs is not None
        return self._proofs

    @property
    def _selection(self) -> PaperSelection:
        return self._proofs.selection if self._proofs else PaperSelection()

    def opened(self) -> None:
        self._print_button.setFocus()

    def slow_work(self) -> Work | None:
        return self._prepare_refresh if self.session.audience.master else None

    def _prepare_refresh(self) -> None:
        self._proofs = make_proofs(self.session, self._selection, self.session.print_queue.choices, self._proofs)
        self._proofs_await_refresh = True

    def refresh(self) -> None:
        is_master = self.session.audience.master
        self._controls.setVisible(is_master)
        if not is_master:
            show_message(self._hint, _("Reports hold secrets, so they are shown only in the master's view."), "faint")
            self.preview.show_booklets([])
            self.map.show_picture(MapDisplay(self.session.view))
            return
        if not self._proofs_await_refresh:
            self._prepare_refresh()
        self._proofs_await_refresh = False
        show_message(self._hint, "", "faint")
        self.stage.put(self.preview)
        self._show_proofs()

    # The master's picks

    def _kinds_edited(self, ticks_changed: bool) -> None:
        selection = self._selection._replace(kind=self.kinds.key)
        if not ticks_changed:
            self._pick(selection)
            return
        ticks = self.kinds.ticks()
        # The list may leave some kinds out, and those stay as they were.
        ticked = [kind for kind in PAPER_KINDS if ticks.get(kind, kind in self.proofs.choices.cycle)]
        self._pick(selection, {"cycle": tuple(kind for kind in ticked if kind not in NEVER_IN_CYCLE)})

    def _factions_edited(self, ticks_changed: bool) -> None:
        selection = self._selection._replace(faction=self.factions.key)
        if ticks_changed:
            self._pick(selection, {"wanted": self.proofs.choices.wanted | self.factions.ticks()})
        else:
            self._pick(selection, then=partial(self.preview.turn_to, selection.faction))

    def _store_language(self, language: str) -> None:
        self._store_choices(languages=self.proofs.choices.languages | {self._selection.faction: language})

    def _store_choices(self, **changes: object) -> None:
        self._pick(self._selection, changes)

    def _pick(
        self, selection: PaperSelection, changes: Mapping[str, object] | None = None, then: Callback | None = None
    ) -> None:
        """Show the proofs for a selection, and store new values for some fields of the choices."""
        if not self.session.audience.master:
            return
        print_queue = self.session.print_queue

        def make() -> Proofs:
            choices = replace(print_queue.choices, **(changes or {}))
            proofs = make_proofs(self.session, selection, choices, self._proofs, is_same_game=True)
            if changes:
                progress.report(1)  # the last chance to cancel, so a Cancel stores nothing
                print_queue.choose(**changes)
            return proofs

        def show(proofs: Proofs) -> None:
            self._proofs = proofs
            self._show_proofs()
            if then:
                then()

        def refused(refusal: RefusalError) -> None:
            self._show_proofs()
            self.session.show_refusal(refusal)

        self.session.tasks.run(make, show, refused=refused, stopped=self._show_proofs)

    # Showing the proofs

    def _show_proofs(self) -> None:
        proofs = self.proofs
        turns = range(self.session.campaign.turn - 1, -1, -1)
        self.turns.offer({str(turn): _describe_turn(turn) for turn in turns}, str(proofs.selection.turn))
        self._list_kinds(proofs)
        self._list_factions(proofs)
        self._show_correction_notice(proofs)
        show_message(self._warnings, excerpt(" ".join(proofs.warnings), _LONGEST_WARNING), "warning")
        self._show_options(proofs)
        self.preview.show_booklets(proofs.booklets, duplex=proofs.choices.duplex, numbered=proofs.choices.numbered)
        self._sheet_count.setText(describe_paper_used(proofs))
        title = self.kinds.currentItem().text()
        self._print_button.setText(
            _("Print: {what} ({key})", key=key_name("Ctrl+P"), what=title[:1].lower() + title[1:])
        )

    def _list_kinds(self, proofs: Proofs) -> None:
        titles = {CORRECTED: _("Corrected papers"), CHANGES: paper_title("changes"), CYCLE: _("The whole cycle")}
        rows = [TickRow(key, titles[key], is_bold=True) for key in proofs.top_rows]
        for kind in proofs.kinds_on_offer:
            is_in_cycle = kind in proofs.choices.cycle
            is_in_use = is_in_cycle or kind == proofs.selection.kind
            if is_in_use or kind not in SELDOM_NEEDED or self.all_kinds.isChecked():
                rows.append(TickRow(kind, paper_title(kind), is_ticked=None if kind in NEVER_IN_CYCLE else is_in_cycle))
        self.kinds.show_rows(rows, chosen=proofs.selection.kind)

    def _list_factions(self, proofs: Proofs) -> None:
        names = self.session.names
        factions = self.session.view.factions
        rows = [
            TickRow(key, names.faction(key), is_ticked=is_wanted, faction=factions.get(key))
            for key, is_wanted in proofs.is_wanted.items()
        ]
        self.factions.show_rows(rows, chosen=proofs.selection.faction)

    def _show_correction_notice(self, proofs: Proofs) -> None:
        names = self.session.names
        # The note that follows a corrected map is new, and was never printed.
        reprints = [item for item in proofs.corrected_papers if item.kind != "changes"]
        factions = [names.faction(item.owner) for item in reprints if item.owner and not item.person]
        other_papers = [paper_title(item.kind) for item in reprints if item.person or not item.owner]
        papers = excerpt(", ".join(dict.fromkeys(factions + other_papers)), _LONGEST_LIST)
        self._correction_text.setText(_("A correction has changed what was printed: {papers}.", papers=papers))
        self._correction_notice.setVisible(bool(proofs.corrected_papers))

    def _show_options(self, proofs: Proofs) -> None:
        choices = proofs.choices
        selection = proofs.selection
        rolls = {"roll58": _("{width} mm roll", width=58), "roll80": _("{width} mm roll", width=80)}
        self.paper_size.offer({"a4": "A4", "letter": "Letter", **rolls}, choices.roll or choices.paper)
        self.sheets_too.setVisible(bool(choices.roll))
        self.sheets_too.setChecked(choices.sheets_too)
        for option in (self._inks, self._duplex, self._numbered):
            option.setEnabled(not choices.roll or choices.sheets_too)
        self._numbered.setChecked(choices.numbered)
        forms = {"full": _("in full"), "one_page": _("on one page")}
        self.master_form.offer(forms, "one_page" if choices.one_page else "full")
        self._details.setRowVisible(self.master_form, selection.kind == "master")
        self._inks.offer({"mono": _("Mono"), "colour": _("In colour")}, "mono" if choices.mono else "colour")
        self._duplex.setChecked(choices.duplex)
        self._strengths.setChecked(choices.strength)
        language = self.session.print_queue.language_of(selection.faction, choices)
        self.language.offer({"": _("as the window"), **LANGUAGES}, language)
        self.unit.offer({code: code for code in proofs.units_on_offer}, selection.unit)
        groups = {TICKED_FACTIONS: _("all ticked factions"), CHOSEN_FACTION: _("the whole faction")}
        self.readers.offer(groups | proofs.people_on_offer, selection.readers)
        are_slips = selection.kind == FOR_A_PERSON
        self._files_button.setText(_("Files for each person…") if are_slips else _("Files for each faction…"))
        widths = [str(pages) for pages in range(2, WIDEST_POSTER + 1)]
        self._pages_across.offer({width: width for width in widths}, str(choices.across))
        self._details.setRowVisible(self.language, bool(selection.faction))
        self._details.setRowVisible(self.unit, selection.kind == "slip")
        self._details.setRowVisible(self.readers, are_slips)
        self._details.setRowVisible(self._pages_across, selection.kind == "poster")

    # Sending the papers

    def _showing_refusal(self, do: Callback) -> None:
        try:
            do()
        except RefusalError as refusal:
            self.session.show_refusal(refusal)

    def _print(self) -> None:
        # Ctrl+P comes here even while the controls are hidden.
        self.paper_sender.print(self.proofs.papers if self.session.audience.master else [])

    def _save_pdf(self) -> None:
        self.paper_sender.save_pdf(self.proofs.papers, self.proofs.selection.kind)

    def _save_files(self) -> None:
        self.session.tasks.run(
            partial(compose_reports_for_files, self.session, self.proofs),
            lambda reports: self._showing_refusal(partial(self.paper_sender.save_files, reports)),
            refused=self.session.show_refusal,
        )


def _describe_turn(turn: int) -> str:
    return _("After turn {turn}", turn=turn) if turn else _("Opening position")

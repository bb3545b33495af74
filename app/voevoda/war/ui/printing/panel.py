"""What to print, for whom, and on what paper."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem

from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import LANGUAGES, _, ngettext
from voevoda.painting.fonts import font
from voevoda.ui.campaign.print_preview import Preview
from voevoda.ui.fields import Choice, form
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import Do, button, column, frame, holding, label, row, say, shortcut, soon
from voevoda.war.printing.delivery import booklets_of
from voevoda.war.printing.print_queue import WIDEST_POSTER, Item
from voevoda.war.text.paper_kinds import APART, KINDS, OF_THE_PAST, PaperKind, title_of
from voevoda.war.ui.map_view import Picture
from voevoda.war.ui.printing.dispatch import Dispatch
from voevoda.war.ui.session import Session
from voevoda.war.ui.workspace import Stage, Workspace

_CYCLE, _CORRECTED = "cycle", "corrected"
_KEY = Qt.ItemDataRole.UserRole


def _add(rows: QListWidget, key: str, text: str, ticked: bool | None = None) -> QListWidgetItem:
    item = QListWidgetItem(text, rows)
    item.setData(_KEY, key)
    if ticked is not None:
        item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
    return item


def _key(rows: QListWidget) -> str:
    return str(rows.currentItem().data(_KEY)) if rows.currentRow() >= 0 else ""


def _pick(rows: QListWidget, *keys: str) -> None:
    """The first of these that is there."""
    there = [rows.item(number).data(_KEY) for number in range(rows.count())]
    rows.setCurrentRow(next((there.index(key) for key in keys if key in there), 0))


def _ticks(rows: QListWidget) -> dict[str, bool]:
    items = map(rows.item, range(rows.count()))
    return {item.data(_KEY): item.checkState() == Qt.CheckState.Checked for item in items}


class PrintPanel(Workspace):
    def __init__(self, session: Session, stage: Stage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self.preview, self.dispatch = Preview(), Dispatch(session, self)
        stage.addWidget(self.preview)
        self.items: list[Item] = []
        self._corrected: list[Item] = []
        self._seen = (0, False)  # the commit, and whether anything was corrected

        self.turns = Choice(lambda _key: self._list())
        self.kinds, self.factions = QListWidget(), QListWidget()
        for rows in (self.kinds, self.factions):
            rows.setProperty("role", "dense")
            rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.kinds.currentRowChanged.connect(self._show)
        self.factions.currentRowChanged.connect(self._show_faction)
        self.kinds.itemChanged.connect(self._tick_kinds)
        self.factions.itemChanged.connect(lambda: self._choose(wanted=_ticks(self.factions)))
        self.language = Choice(self._set_language)
        self.unit, self.across = Choice(lambda _key: self._show()), Choice(lambda key: self._choose(across=int(key)))
        self.paper = Choice(lambda key: self._choose(paper=key))
        self.inks = Choice(lambda key: self._choose(mono=key == "mono"))
        self.duplex, self.strength = QCheckBox(_("Two-sided")), QCheckBox(_("Strengths on cards"))
        self.duplex.clicked.connect(lambda ticked: self._choose(duplex=ticked))
        self.strength.clicked.connect(lambda ticked: self._choose(strength=ticked))
        self._more = form((_("Language"), self.language), (_("Unit"), self.unit), (_("Pages across"), self.across))
        self._changes, self._notice = label(), frame("ask")
        self._notice.setLayout(column(self._changes, margin=7))
        self._hint, self.count = label(), label(role="faint")
        self.print_button = button("", partial(self._try, lambda: self.dispatch.print(self.items)), "main")
        save = button(
            _("Save as PDF…"), partial(self._try, lambda: self.dispatch.save_pdf(self.items, _key(self.kinds)))
        )
        files = button(_("Files for each faction…"), partial(self._try, self._save_files))
        lists = row(self.kinds, column(self.factions, self._more))
        lists.setStretch(0, 1)
        lists.setStretch(1, 1)
        self._controls = holding(
            column(
                self.turns,
                self._notice,
                lists,
                row(self.paper, self.inks, self.duplex),
                row(self.strength, self.count),
                self.print_button,
                row(save, files),
            )
        )
        self.setLayout(body := column(self._hint, self._controls, None, margin=10))
        body.setStretchFactor(self._controls, 1)
        shortcut(self, "Ctrl+P", self.print_button.animateClick)

    @property
    def _turn(self) -> int:
        return int(self.turns.key)

    def _try(self, do: Do) -> None:
        try:
            do()
        except RefusalError as refusal:
            self.session.tell_refusal(refusal)

    def refresh(self) -> None:
        session, master = self.session, self.session.audience.master
        self._controls.setVisible(master)
        say(
            self._hint,
            "" if master else _("Reports hold secrets, so they are shown only in the master's view."),
            "faint",
        )
        if not master:
            self.items = []
            self.preview.show_booklets([])
            self.map.show_picture(Picture(session.view))
            return
        last, self._corrected = session.campaign.turn - 1, session.press.corrected(session.press.choices)
        seen, self._seen = self._seen, (session.campaign.opening_of(last + 1), bool(self._corrected))
        turns = {str(n): _("After turn {turn}", turn=n) if n else _("Opening position") for n in range(last, -1, -1)}
        self.turns.offer(turns, self.turns.key if seen == self._seen else str(last))
        self.stage.put(self.preview)
        self._list(afresh=seen != self._seen)

    def opened(self) -> None:
        self.print_button.setFocus()

    def _list(self, *, afresh: bool = False) -> None:
        session, choices = self.session, self.session.press.choices
        kind, faction, wanted = "" if afresh else _key(self.kinds), _key(self.factions), session.press.factions(choices)
        with QSignalBlocker(self.kinds), QSignalBlocker(self.factions):
            self.kinds.clear()
            self.factions.clear()
            for key, text in [(_CORRECTED, _("Corrected papers"))] * bool(self._corrected) + [
                (_CYCLE, _("The whole cycle"))
            ]:
                _add(self.kinds, key, text).setFont(font(13, bold=True))
            for one in KINDS:
                if self._turn == session.campaign.turn - 1 or one in OF_THE_PAST:
                    _add(self.kinds, one, title_of(one), None if one in APART else one in choices.cycle)
            for key, one_faction in session.view.factions.items():
                _add(self.factions, key, str(one_faction.name), key in wanted)
            _pick(self.kinds, kind)
            _pick(self.factions, faction, *wanted)
        names = dict.fromkeys(
            session.names.faction(one.owner) if one.owner else title_of(one.kind) for one in self._corrected
        )
        self._changes.setText(
            _("A correction has changed what was printed: {papers}.", papers=excerpt(", ".join(names), 160))
        )
        self._notice.setVisible(bool(self._corrected))
        self._show()

    def _tick_kinds(self) -> None:
        ticks, cycle = _ticks(self.kinds), self.session.press.choices.cycle
        self._choose(cycle=tuple(kind for kind in KINDS if kind not in APART and ticks.get(kind, kind in cycle)))

    def _set_language(self, language: str) -> None:
        self._choose(languages=self.session.press.choices.languages | {_key(self.factions): language})

    def _choose(self, **changes: object) -> None:
        press = self.session.press
        self._try(partial(press.choose, **changes))
        self._corrected = press.corrected(press.choices)
        soon(self, self._show)  # the list is still busy with the click

    def _wanted(self, kind: str, faction: str) -> list[Item]:
        press, choices = self.session.press, self.session.press.choices
        if kind == _CORRECTED:
            return self._corrected
        if kind == "slip":
            units = press.units(self._turn, faction) if faction else []
            self.unit.offer(
                {code: code for code in units}, self.unit.key if self.unit.key in units else next(iter(units), None)
            )
            return [press.slip(self.unit.key, choices, self._turn)] if units else []
        kinds: list[PaperKind] = [
            one for one in KINDS if one == kind or (kind == _CYCLE and one in choices.cycle and one not in APART)
        ]
        return press.items(kinds, choices, self._turn)

    def _show_faction(self) -> None:
        self._show()
        self.preview.turn_to(_key(self.factions))

    def _show(self) -> None:
        if not self.session.audience.master:
            return
        press, choices, kind, faction = (
            self.session.press,
            self.session.press.choices,
            _key(self.kinds),
            _key(self.factions),
        )
        self.paper.offer({"a4": "A4", "letter": "Letter"}, choices.paper)
        self.inks.offer({"mono": _("Mono"), "colour": _("In colour")}, "mono" if choices.mono else "colour")
        self.duplex.setChecked(choices.duplex)
        self.strength.setChecked(choices.strength)
        self.language.offer({"": _("as the window"), **LANGUAGES}, press.language_of(faction, choices))
        self.across.offer({str(n): str(n) for n in range(2, WIDEST_POSTER + 1)}, str(choices.across))
        self._more.setRowVisible(self.language, bool(faction))
        self._more.setRowVisible(self.unit, kind == "slip")
        self._more.setRowVisible(self.across, kind == "poster")
        self.items = self._wanted(kind, faction)
        self.preview.show_booklets(booklets_of(self.items, choices, self.session.outlines_of), duplex=choices.duplex)
        pages = len(self.preview.sides)
        sheets = ngettext("{n} sheet", "{n} sheets", pages // 2 if choices.duplex else pages)
        self.count.setText(sheets)
        what = self.kinds.currentItem().text() if kind else ""
        self.print_button.setText(_("Print: {what} (Ctrl+P)", what=what[:1].lower() + what[1:]))

    def _save_files(self) -> None:
        press, kind = self.session.press, _key(self.kinds)
        if kind == _CORRECTED:
            turn = max(item.turn for item in self._corrected)
            owners = [item.owner for item in self._corrected if item.owner and item.turn == turn]
            self.dispatch.save_files(press.items(["packet"], press.choices, turn, list(dict.fromkeys(owners))))
        else:
            self.dispatch.save_files(press.items(["short" if kind == "short" else "packet"], press.choices, self._turn))

"""Opens, saves and closes the map that is edited, and takes it to a campaign."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from voevoda.atlas.chart import MAP_SUFFIXES
from voevoda.atlas.journal import Origin
from voevoda.atlas.map_file import SUFFIX, ForeignMapError, read_plan
from voevoda.atlas.pictures import read_backdrop
from voevoda.atlas.plan import Plan
from voevoda.campaign.war import Campaign
from voevoda.campaign.war.relocation import Question, Relocation, plan_to_edit
from voevoda.console.core.host import Host
from voevoda.console.core.session import PUBLIC
from voevoda.console.theme import Theme
from voevoda.console.unsaved import Unsaved
from voevoda.console.war.editor.document import Document
from voevoda.console.war.editor.editor import Editor
from voevoda.console.war.editor.launch import RelocationForm, check_playable
from voevoda.console.war.editor.setup import Answers, Setup
from voevoda.console.war.editor.sources import Sources
from voevoda.console.war.session import Session
from voevoda.game.refusal import RefusalError, already_there
from voevoda.language import _
from voevoda.paper.map_picture import write_map_picture

_PICTURES = (".png", ".jpg", ".jpeg", ".bmp")


class Studio:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.document: Document | None = None
        self.choosing = False
        self.content: Editor | Sources | Setup | None = None
        self.answers = Answers(Plan(), [])
        self._setting_up = False

    def build(self, theme: Theme) -> Editor | Sources | Setup | None:
        """None while no map is being chosen or edited."""
        if self.content:
            self.content.detach()
        self.content = None
        if self._setting_up:
            self.content = Setup(self.answers, theme, create=self._create, back=self._back_to_map)
        elif self.document:
            self.content = Editor(
                self.document, theme, save=self.save, launch=self.launch, close=self.close, choose_picture=self._trace
            )
        elif self.choosing:
            self.content = Sources(
                theme,
                edit=self._edit_new,
                play=self._play_new,
                choose_file=self._choose_source,
                trace=self._trace,
                close=self.close,
            )
        return self.content

    @property
    def editor(self) -> Editor | None:
        return self.content if isinstance(self.content, Editor) else None

    @property
    def is_at_a_map(self) -> bool:
        return isinstance(self.content, Editor | Sources)

    def refuse(self, problems: tuple[str, ...]) -> None:
        if isinstance(self.content, Setup):
            self.content.refuse(problems)
        elif self.document:
            self.document.refuse(problems)
        elif isinstance(self.content, Sources):
            if not self.content.form:
                self.content.open(self.content.importing)
            (self.content.form or self.content.importing).refuse(problems)

    def _trying(self, do: Callable[[], object]) -> bool:
        try:
            do()
        except RefusalError as refusal:
            self._host.refuse(*refusal.problems)
            return False
        return True

    def _turn_to(self, document: Document | None, *, choosing: bool = False, for_now: bool = False) -> None:
        if self.document:
            self.document.close(for_now=for_now)
        self.document, self.choosing, self._setting_up = document, choosing, False
        self._host.build()

    def may_leave(self) -> bool:
        if self.editor:
            self.editor.finish_typing()
        choices = QMessageBox.StandardButton
        if isinstance(setup := self.content, Setup) and self.answers.is_begun:
            question = _("The new campaign is not created yet. Discard it?")
            if QMessageBox.question(setup, _("Voevoda"), question, choices.Yes | choices.No, choices.No) != choices.Yes:
                return False
        if not self.document or not self.document.is_dirty:
            return True
        if self.document.in_campaign:
            question, offered = _("The edited map is not applied to the campaign. Discard it?"), choices.Discard
        else:
            question, offered = _("The map has unsaved changes. Save them?"), choices.Save | choices.Discard
        box = QMessageBox(
            QMessageBox.Icon.Question, _("Voevoda"), question, offered | choices.Cancel, self._host.window()
        )
        box.button(choices.Discard).setText(_("Discard the changes"))
        answer = box.exec()
        box.deleteLater()
        return answer == choices.Discard or (answer == choices.Save and self.save())

    def drop(self) -> None:
        """The window is about to show something else, or to close."""
        if self.content:
            self.content.detach()
        if self.document:
            self.document.close()
        self.document, self.choosing, self.content, self._setting_up = None, False, None, False

    def close(self) -> None:
        if self.may_leave():
            self._turn_to(None)

    @property
    def _session(self) -> Session | None:
        """Only a War campaign has a map of this kind."""
        return self._host.session if isinstance(self._host.session, Session) else None

    def hide_secrets(self) -> None:
        if self._host.session:
            self._host.session.show_to(PUBLIC)
            self._put_away()

    def _put_away(self) -> None:
        """At once, with no question: its work waits where it would after a crash."""
        if self.editor:
            self.editor.finish_typing()
        self._turn_to(None, for_now=True)

    def new_map(self) -> None:
        if self.may_leave():
            self._turn_to(None, choosing=True)

    def new_campaign(self) -> None:
        self.new_map()
        if isinstance(self.content, Sources):
            self.content.open(self.content.ready)

    def _edit_new(self, plan: Plan, is_repeatable: bool) -> None:
        self._turn_to(Document(plan, stored=is_repeatable))

    def _play_new(self, plan: Plan, is_repeatable: bool) -> None:
        """If it cannot be played as it is, the editor opens and says why."""
        try:
            self._check_for_campaign(plan)
        except RefusalError as refusal:
            self._edit_new(plan, is_repeatable)
            self.refuse(refusal.problems)
        else:
            self.document, self.choosing = Document(plan, stored=is_repeatable), False
            self._set_up(plan)

    def _ask_file(self, title: str, kinds: str) -> Path | None:
        window, kinds = self._host.window(), f"{kinds};;{_('All files')} (*)"
        chosen = QFileDialog.getOpenFileName(window, title, self._host.folder(), kinds)[0]
        return Path(chosen) if chosen else None

    def _choose_source(self) -> None:
        kinds = f"{_('Maps and pictures')} (*{' *'.join(MAP_SUFFIXES)})"
        if path := self._ask_file(_("Import"), kinds):
            self._import(path)

    def _import(self, path: Path) -> None:
        if not self.choosing:
            self._turn_to(None, choosing=True)
        if isinstance(sources := self.content, Sources):
            sources.open(sources.importing)
            sources.importing.read(path)

    def _trace(self) -> None:
        path = self._ask_file(_("Picture"), f"{_('Pictures')} (*{' *'.join(_PICTURES)})")
        if path and self.editor:
            self.editor.trace(path)
        elif path:
            self._trying(lambda: self._edit_new(Plan(backdrop=read_backdrop(path)), is_repeatable=True))

    def choose_map(self) -> None:
        if path := self._ask_file(_("Open a map"), f"{_('Maps')} (*{SUFFIX} *.json)"):
            self.open_map(path)

    def take_file(self, path: Path) -> None:
        """One that was dropped on the window."""
        if self.editor and path.suffix.lower() in _PICTURES:
            self.editor.trace(path)
        else:
            self.open_map(path)

    def open_map(self, path: Path) -> None:
        """Another program's file is imported, and so is never written over."""
        if not self.may_leave():
            return
        try:
            plan = read_plan(path, lenient=True) if path.suffix.lower() in (SUFFIX, ".json") else None
        except ForeignMapError:
            plan = None
        except RefusalError as refusal:
            self._host.refuse(*refusal.problems)
            return
        if plan is None:
            self._import(path)
        else:
            self._host.preferences.add_recent(path)
            self._turn_to(Document(plan, Origin(str(path.resolve()))))

    def _campaign_plan(self, campaign: Campaign) -> Plan:
        return plan_to_edit(campaign.game, Plan.of(campaign.game.board, campaign.chart()), campaign.log.used_codes())

    def edit_campaign_map(self) -> None:
        session = self._session
        if not session or not session.audience.master or not self.may_leave():
            return
        campaign, origin = session.campaign, _origin_of(session.campaign)
        self._turn_to(document := Document(self._campaign_plan(campaign), origin, rules=campaign.game.rules))
        if work := next((one for one in Unsaved.left() if one.origin == origin), None):
            used = document.plan.fixed_codes
            if document.edit(_("Unsaved work"), lambda _plan: replace(work.recover(), fixed_codes=used)):
                work.discard()
                document.told.emit(_("Your unsaved work on this map is back."), "good")

    def recover(self, work: Unsaved) -> None:
        """If its campaign is gone or has another map now, it comes back as a map of its own."""
        origin = work.origin
        if origin.edition and Path(origin.file).exists():
            self._host.open_campaign(Path(origin.file))
            if (session := self._session) and _origin_of(session.campaign) == origin:
                self.edit_campaign_map()
                return

        def bring_back() -> None:
            self._turn_to(Document(work.recover(), Origin() if origin.edition else origin, stored=False))
            work.discard()

        if self.may_leave() and self._trying(bring_back) and self.document:
            self.document.told.emit(_("Your unsaved work on this map is back."), "good")

    def _ask_name(self, title: str, kinds: dict[str, str]) -> Path | None:
        assert self.document
        file = Path(self.document.origin.file or Path(self._host.folder(), _("map")))
        filters = {f"{text} (*{suffix})": suffix for suffix, text in kinds.items()}
        usual = str(file.with_suffix(next(iter(kinds))))
        name, kind = QFileDialog.getSaveFileName(self._host.window(), title, usual, ";;".join(filters))
        if not name or Path(name).suffix.lower() in kinds:
            return Path(name) if name else None
        path = Path(name + filters.get(kind, next(iter(kinds))))
        if path.exists():  # the dialog has not asked about this name
            self._host.refuse(*already_there(path).problems)
            return None
        return path

    def save(self, *, ask: bool = False) -> bool:
        if not (document := self.document):
            return False
        if self.editor:
            self.editor.finish_typing()
        has_file = document.origin.file and not (ask or document.in_campaign)
        path = Path(document.origin.file) if has_file else self._ask_name(_("Save the map as"), {SUFFIX: _("Maps")})
        if not path or not self._trying(partial(document.save, path)):
            return False
        self._host.preferences.add_recent(path)
        document.told.emit(_("Saved as {file}", file=path), "good")
        return True

    def export(self) -> None:
        if (document := self.document) and self.editor:
            self.editor.finish_typing()
            path = self._ask_name(_("Export a picture"), {".png": "PNG", ".svg": "SVG"})
            if path and self._trying(partial(write_map_picture, document.plan, path)):
                document.told.emit(_("Saved as {file}", file=path), "good")

    def launch(self) -> None:
        if editor := self.editor:
            editor.finish_typing()
            self._trying(
                lambda: (
                    editor.show_form(self._relocation_form(editor))
                    if editor.document.in_campaign
                    else self._set_up(editor.document.plan)
                )
            )

    def _check_for_campaign(self, plan: Plan) -> None:
        check_playable(plan)
        if not any(plan.counties_of.values()):
            raise RefusalError(_("Paint the counties into provinces first: each faction begins with one."))

    def _set_up(self, plan: Plan) -> None:
        self._check_for_campaign(plan)
        self.answers, self._setting_up = self.answers.on(plan), True
        self._host.build()

    def _back_to_map(self) -> None:
        self._setting_up = False
        self._host.build()

    def _create(self, answers: Answers) -> None:
        def create() -> None:
            game, file = answers.game(), self.document.origin.file if self.document else ""
            if file and not self.may_leave():  # a map with no file is safe in its campaign
                return
            if path := self._host.ask_campaign_file(Path(file).stem or _("campaign")):
                Campaign.create(path, game, answers.plan.world.chart).close()
                self.answers = Answers(Plan(), [])
                self._turn_to(None)
                self._host.open_campaign(path)

        self._trying(create)

    def _relocation_form(self, editor: Editor) -> QWidget:
        session, document = self._session, editor.document
        assert session
        campaign = session.campaign
        campaign.refresh()
        if not document.is_dirty:
            raise RefusalError(_("The map has not been changed."))
        if _origin_of(campaign) != document.origin:
            raise RefusalError(
                _("Another program has changed the campaign's map. This one can still be saved as a file.")
            )
        relocation, head = (
            Relocation(campaign.game, campaign.draft, self._campaign_plan(campaign), document.plan),
            campaign.head,
        )

        def apply(answers: dict[Question, str]) -> None:
            if campaign.head != head:
                self.launch()
            elif self._trying(partial(campaign.redraw, relocation, answers)):
                self._turn_to(None)
                session.told.emit(_("The campaign has the new map. Ctrl+Z takes it back."), "good")

        return RelocationForm(
            campaign.game, relocation, len(editor.checks.flaws), apply, partial(editor.show_form, None)
        )


def _origin_of(campaign: Campaign) -> Origin:
    return Origin(str(campaign.path.resolve()), campaign.game.board.edition)

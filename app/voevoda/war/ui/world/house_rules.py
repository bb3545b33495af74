"""The Rules tab: the house rules on several pages, and the buttons that apply, import and export them."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QButtonGroup, QFileDialog, QGridLayout, QStackedWidget, QWidget

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import button, column, confirm, label, row, show_message
from voevoda.war.rules.deeds.rules_in_use import people_with_frozen_purses
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.rule_entries import Entry, EntryTable, names_in
from voevoda.war.rules.model.rule_problems import RuleProblem
from voevoda.war.rules.model.rules import Rules
from voevoda.war.text.rule_changes import changed_rules
from voevoda.war.text.rule_entries import table_titles
from voevoda.war.ui.rules_form import RulesForm
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.world.rules.draft import RulesDraft
from voevoda.war.ui.world.rules.pages import EntriesPage, SettingsPage

_PAGE_BUTTONS_IN_A_ROW = 3
_MOST_CHANGES_TOLD = 8


class RulesTab(QWidget):
    """Keeps the master's changes to the house rules in a draft, until they are applied."""

    def __init__(self, session: WarSession) -> None:
        super().__init__()
        self._session = session
        self.draft = RulesDraft(session.game, self)
        self._settings = SettingsPage(self.draft)
        self.pages: dict[EntryTable, EntriesPage] = {}  # each is made when it is first opened
        self._stack = QStackedWidget()
        page_buttons = self._build_page_buttons()
        self._problem = label(role="error")
        self.apply_button = button("", self._apply, "main")
        self._discard_button = button(_("Revert"), self.draft.discard, "small")
        self._discard_button.setToolTip(_("Back to the rules in force"))
        apply_row = row(
            self.apply_button,
            self._discard_button,
            button(_("Import…"), self._import, "small"),
            button(_("Export…"), self._export, "small"),
            spacing=4,
        )
        apply_row.setStretch(0, 1)
        layout = column(page_buttons, self._stack, self._problem, apply_row)
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)
        self.draft.changed.connect(self._show_draft)

    def _build_page_buttons(self) -> QGridLayout:
        self._stack.addWidget(self._settings)
        titles = [(None, _("Settings and prices")), *table_titles().items()]
        grid = QGridLayout()
        grid.setSpacing(scaled(4))
        group = QButtonGroup(self)
        for index, (table, title) in enumerate(titles):
            page_button = button(title, partial(self._open_page, table), "small")
            page_button.setCheckable(True)
            page_button.setChecked(table is None)
            group.addButton(page_button)
            grid.addWidget(page_button, *divmod(index, _PAGE_BUTTONS_IN_A_ROW))
        return grid

    @property
    def form(self) -> RulesForm | None:
        """The form of settings and prices. It is large, so it is made when it is first shown."""
        return self._settings.form

    @property
    def unapplied_rules(self) -> Rules | None:
        """The rules on the pages, if the master has changed them and not applied them."""
        return self.draft.rules if self.draft.is_changed else None

    def show_unapplied_rules(self, rules: Rules) -> None:
        """Put back what `unapplied_rules` gave."""
        self.refresh()
        self.draft.set_rules(rules)

    def refresh(self) -> None:
        """Follow the campaign. The master's changes are kept, unless the rules in force have changed."""
        self.draft.follow(self._session.game)

    def _open_page(self, table: EntryTable | None) -> None:
        """Open a table's page or, with none, the settings."""
        if table is None:
            self._stack.setCurrentWidget(self._settings)
        else:
            if table not in self.pages:
                self.pages[table] = EntriesPage(self.draft, table)
                self._stack.addWidget(self.pages[table])
            self._stack.setCurrentWidget(self.pages[table])
            self.pages[table].show_list()
        self._show_draft()

    def _show_draft(self) -> None:
        draft = self.draft
        page = self._stack.currentWidget()
        assert isinstance(page, SettingsPage | EntriesPage)
        page.refresh()
        show_message(self._problem, self._describe_problem(draft.problems[0]) if draft.problems else "", "error")
        self.apply_button.setText(_("Apply from turn {turn}", turn=self._session.campaign.turn))
        self.apply_button.setEnabled(draft.is_changed and not draft.problems)
        self._discard_button.setEnabled(draft.is_changed)

    def _describe_problem(self, problem: RuleProblem) -> str:
        """Return a problem with the page and the entry that it is in, since its field may be out of sight."""
        for table, title in table_titles().items():
            for key, name in names_in(self.draft.rules, table).items():
                if Entry(table, key).owns(problem.path):
                    place = f"{title} / {name}" if name else title
                    return f"{place}: {problem.cause}"
        return problem.cause

    def _notice_of_new_rules(self) -> str:
        return _("The new rules hold from turn {turn}. Print the rules sheet again.", turn=self._session.campaign.turn)

    def _apply(self) -> None:
        question = _(
            "People still have goods in their purses. Those will lie unused, and will not pass to the factions, "
            "until purses are switched on again. Go on?"
        )
        if people_with_frozen_purses(self._session.game, self.draft.rules) and not confirm(self, question):
            return
        deed = deeds.SetRules(replace(self.draft.rules, abilities={}))  # the deck has deeds of its own
        self._session.do(partial(self._session.campaign.do_deeds, deed), self._notice_of_new_rules())

    def _import(self) -> None:
        from voevoda.war.files.rules_file import deeds_to_adopt, read_rules_file

        session = self._session
        name, _filter = QFileDialog.getOpenFileName(
            self, _("Import house rules"), str(session.campaign.path.parent), _file_filter()
        )
        if not name:
            return
        question = _("The file's rules will take the place of the changes that you have not applied. Go on?")
        if self.draft.is_changed and not confirm(self, question):
            return

        def adopt() -> None:
            session.campaign.do_deeds(*deeds_to_adopt(read_rules_file(Path(name)), session.game))

        session.run(adopt, then=partial(self._tell_of_import, session.game.rules))

    def _tell_of_import(self, old_rules: Rules) -> None:
        """Say what the file has changed, since what it leaves out has gone back to its default."""
        self.draft.discard()
        changes = list(changed_rules(old_rules, self._session.game.rules))
        listed = "; ".join(changes[:_MOST_CHANGES_TOLD]) + ("…" if len(changes) > _MOST_CHANGES_TOLD else "")
        self._session.notified.emit(f"{self._notice_of_new_rules()} {listed}", "good")

    def _export(self) -> None:
        """Write the rules as the pages show them, whether or not they have been applied."""
        from voevoda.war.files.rules_file import write_rules_file

        session = self._session
        if self.draft.problems:
            session.show_refusal(RefusalError(self._describe_problem(self.draft.problems[0])))
            return
        usual_path = session.campaign.path.parent / "house-rules.toml"
        name, _filter = QFileDialog.getSaveFileName(self, _("Export the house rules"), str(usual_path), _file_filter())
        if name:
            path = Path(name if Path(name).suffix else f"{name}.toml")
            session.try_to(partial(write_rules_file, self.draft.rules, path), _("Saved as {file}", file=path))


def _file_filter() -> str:
    return f"{_('House rules')} (*.toml)"

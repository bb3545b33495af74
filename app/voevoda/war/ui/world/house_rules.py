"""The Rules tab: the house rules as a form, and a button that applies them."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.ui.widgets import button, column
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.rules import Rules
from voevoda.war.rules.model.settings import applicable_declarations
from voevoda.war.text.house_rules import rule_groups
from voevoda.war.ui.rules_form import RulesForm
from voevoda.war.ui.session import WarSession


class RulesTab(QWidget):
    """Keeps the master's changes to the house rules in its form, until they are applied."""

    def __init__(self, session: WarSession) -> None:
        super().__init__()
        self._session = session
        self.form: RulesForm | None = None  # it is large, so it is made when it is first shown
        self._rules_in_force: Rules | None = None  # as the form was last filled
        self._apply_button = button("", self._apply, "main")
        self._layout = column(self._apply_button)
        self.setLayout(self._layout)

    @property
    def unapplied_rules(self) -> Rules | None:
        """The rules in the form, if the master has changed them and not applied them."""
        if self.form and self.form.rules != self._rules_in_force:
            return self.form.rules
        return None

    def show_unapplied_rules(self, rules: Rules) -> None:
        """Put back what `unapplied_rules` gave."""
        self.refresh()
        assert self.form is not None
        self.form.show_rules(rules)

    def refresh(self) -> None:
        """Follow the campaign. The master's changes are kept, unless the rules in force have changed."""
        rules = self._session.game.rules
        form = self._form_for(rules)
        if self._rules_in_force != rules:
            self._rules_in_force = rules
            form.show_rules(rules)
        self._apply_button.setText(_("Apply from turn {turn}", turn=self._session.campaign.turn))
        self._apply_button.setEnabled(form.rules != rules)

    def _form_for(self, rules: Rules) -> RulesForm:
        """Return the form, after building it if there is none, or if these rules have other rows."""
        if self.form and self._rules_in_force and _settings_in_form(self._rules_in_force) != _settings_in_form(rules):
            self.form.hide()
            self.form.deleteLater()
            self.form = None
        if self.form is None:
            self.form = RulesForm(rules, rule_groups(rules))
            self.form.changed.connect(self.refresh)
            self._layout.insertWidget(0, self.form)
        return self.form

    def _apply(self) -> None:
        if not self.form:
            return
        campaign = self._session.campaign
        deed = deeds.SetRules(replace(self.form.rules, abilities={}))  # the deck has deeds of its own
        notice = _("The new rules hold from turn {turn}. Print the rules sheet again.", turn=campaign.turn)
        self._session.do(partial(campaign.do_deeds, deed), notice)


def _settings_in_form(rules: Rules) -> list[str]:
    return list(applicable_declarations(rules.settings))

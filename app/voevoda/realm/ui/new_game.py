"""A new Realm game: its planet is seen before it is made."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QLineEdit

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.new_game import Founding, blank_applications, game_name, new_seed
from voevoda.realm.files.rules_file import read_rules
from voevoda.realm.rules.deeds.joining import MOST_STATES, check_details
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.rules import default_rules
from voevoda.realm.rules.model.rules_check import SIDES
from voevoda.realm.rules.visibility.secrecy import master_view
from voevoda.realm.text.names import Names
from voevoda.realm.ui.admission import mode_choice, mode_of
from voevoda.realm.ui.planet_view import PlanetView
from voevoda.ui.fields import form, number
from voevoda.ui.host import Host
from voevoda.ui.tasks import Task
from voevoda.ui.widgets import button, column, holding, label, row, say, soon


class FoundingDialog(QDialog):
    def __init__(self, host: Host) -> None:
        super().__init__(host.window())
        self._host, self._rules = host, default_rules()
        self.game: Game | None = None
        self.setWindowTitle(_("A new Realm game"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.map, self.trouble, usual = PlanetView(host.theme.inks), label(), self._rules.planet
        self.title, self.address = QLineEdit(_("The North"), maxLength=LONGEST_NAME), QLineEdit()
        self.seed, self.mode, self.stewards = QLineEdit(new_seed()), mode_choice(), QCheckBox(_("Each has a steward"))
        self.across, self.down = number(*SIDES, usual.width), number(*SIDES, usual.height)
        self.land, self.states = number(5, 100, usual.land), number(0, MOST_STATES, 0)
        self.data_button = button(_("The defaults…"), self._choose_data)
        self.make_button = button(_("Make the campaign…"), self._make, "main")
        self.make_button.setDefault(True)
        fields = form(
            (_("Title"), self.title),
            (_("Address for orders"), self.address),
            (_("Seed"), self.seed),
            ("", button(_("Another planet"), lambda: self.seed.setText(new_seed()))),
            (_("Cells"), row(self.across, label("×", wrap=False), self.down, None)),
            (_("Land, %"), self.land),
            (_("States"), self.states),
            (_("Their cities"), self.mode),
            ("", self.stewards),
            (_("Rules data"), self.data_button),
        )
        hint = label(
            _(
                "Afterwards you can paint the planet, and place states yourself or from applications. "
                "Keep the seed from the players."
            ),
            "faint",
        )
        side = holding(
            column(fields, hint, self.trouble, None, row(self.make_button, button(_("Cancel"), self.close)), spacing=10)
        )
        side.setFixedWidth(370)
        self.setLayout(row(self.map, side, margin=10, spacing=12))
        self.resize(host.window().size() * 0.9)
        self.task = Task(self)
        self.task.done.connect(self._show)
        self.task.refused.connect(lambda refusal: say(self.trouble, str(refusal), "error"))
        for changed in (self.seed.textChanged, self.mode.activated, self.stewards.toggled):
            changed.connect(self._generate)
        for one in (self.across, self.down, self.land, self.states):
            one.valueChanged.connect(self._generate)
        soon(self, self._generate)

    def _generate(self) -> None:
        rules = replace(self._rules, planet=replace(self._rules.planet, land=self.land.value()))
        applications = blank_applications(self.states.value(), mode_of(self.mode), steward=self.stewards.isChecked())
        founding = Founding(Name(), "", self.seed.text(), rules, applications, (self.across.value(), self.down.value()))
        self.make_button.setEnabled(False)
        say(self.trouble, _("Working…"), "faint")
        self.task.start(founding.game, 150)

    def _show(self, game: Game) -> None:
        self.game = game
        self.map.show_view(Names(master_view(game)))
        self.map.fit()
        self.make_button.setEnabled(True)
        say(self.trouble, "")

    def _choose_data(self) -> None:
        if name := QFileDialog.getOpenFileName(self, _("Rules data"), self._host.usual_folder(), "TOML (*.toml)")[0]:
            try:
                self._rules = read_rules(Path(name))
            except RefusalError as refusal:
                say(self.trouble, "\n".join(refusal.problems[:5]), "error")
                return
            self.data_button.setText(Path(name).name.replace("&", "&&")[:30])
            for field, key in ((self.across, "width"), (self.down, "height"), (self.land, "land")):
                field.setValue(getattr(self._rules.planet, key))
            self._generate()

    def _make(self) -> None:
        address, title = self.address.text().strip(), " ".join(self.title.text().split())
        try:
            check_details({"email": address})
            if self.game and (path := self._host.ask_campaign_file(game_name(title))):
                world = replace(
                    self.game.world, title=Name(title or path.stem), name=game_name(path.stem), address=address
                )
                RealmCampaign.create(path, replace(self.game, state=world)).close()
                self.close()
                self._host.open_campaign(path)
        except RefusalError as refusal:
            say(self.trouble, str(refusal), "error")

"""The dialog for a new Realm game, whose planet is seen before the campaign is made."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QLineEdit, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.language import Name, _
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.game_setup import GameSetup, blank_applications, game_name, new_seed
from voevoda.realm.files.rules_file import CLASSIC, read_rules
from voevoda.realm.rules.deeds.joining import MOST_STATES, check_details
from voevoda.realm.rules.model.game import Game
from voevoda.realm.rules.model.rules import Rules, classic_rules, default_rules
from voevoda.realm.rules.model.rules_check import PLANET_SIDE_LIMITS
from voevoda.realm.rules.visibility.secrecy import master_view
from voevoda.realm.text.names import Names
from voevoda.realm.ui.planet_view import PlanetView
from voevoda.realm.ui.widgets import ModeChoice
from voevoda.ui.fields import ChoiceBox, form_layout, number_box
from voevoda.ui.host import Host
from voevoda.ui.scale import scaled
from voevoda.ui.scrolling_message import ScrollingMessage
from voevoda.ui.tasks import Task
from voevoda.ui.widgets import button, call_soon, column, label, row, show_message, widget_of

_SIDE_PANEL_WIDTH = 370
_TYPING_PAUSE_MS = 150


class NewGameDialog(QDialog):
    """Generates a planet in another thread whenever a field changes, and makes a campaign on the one in sight."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.window())
        self._host = host
        self._rules = default_rules()
        self.game: Game | None = None
        self.setWindowTitle(_("A new Realm game"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.map = PlanetView(host.theme.inks)
        self._build_fields()
        self.setLayout(row(self.map, self._build_side_panel(), margin=10, spacing=12))
        self.resize(host.window().size() * 0.9)

        self._task = Task(self)
        self._task.done.connect(self._show_game)
        self._task.refused.connect(self._show_refusal)
        for changed in (self.seed.textChanged, self.mode.activated, self.stewards.toggled):
            changed.connect(self._generate)
        for field in (self.columns, self.rows, self.land, self.states):
            field.valueChanged.connect(self._generate)
        call_soon(self, self._generate)

    def _build_fields(self) -> None:
        usual = self._rules.planet
        self.title = QLineEdit(_("The North"), maxLength=LONGEST_NAME)
        self.address = QLineEdit()
        self.seed = QLineEdit(new_seed())
        self.columns = number_box(*PLANET_SIDE_LIMITS, value=usual.width)
        self.rows = number_box(*PLANET_SIDE_LIMITS, value=usual.height)
        self.land = number_box(5, 100, value=usual.land)
        self.states = number_box(0, MOST_STATES, value=0)
        self.mode = ModeChoice()
        self.stewards = QCheckBox(_("Each has a steward"))

    def _build_side_panel(self) -> QWidget:
        self._message = label()
        self.rules_choice = ChoiceBox(self._choose_rules)
        self._offer_rules("default")
        self.make_button = button(_("Make the campaign…"), self._make_campaign, "main")
        self.make_button.setDefault(True)
        fields = form_layout(
            (_("Title"), self.title),
            (_("Address for orders"), self.address),
            (_("Seed"), self.seed),
            ("", button(_("Another planet"), lambda: self.seed.setText(new_seed()))),
            (_("Cells"), row(self.columns, label("×", wrap=False), self.rows, None)),
            (_("Land, %"), self.land),
            (_("States"), self.states),
            (_("Their cities"), self.mode),
            ("", self.stewards),
            (_("Rules data"), self.rules_choice),
        )
        hint = _(
            "Afterwards you can paint the planet, and place states yourself or from applications. "
            "Keep the seed from the players."
        )
        buttons = row(self.make_button, button(_("Cancel"), self.close))
        panel = widget_of(
            column(fields, label(hint, "faint"), ScrollingMessage(self._message), None, buttons, spacing=10)
        )
        panel.setFixedWidth(scaled(_SIDE_PANEL_WIDTH))
        return panel

    def _generate(self) -> None:
        rules = replace(self._rules, planet=replace(self._rules.planet, land=self.land.value()))
        applications = blank_applications(self.states.value(), self.mode.mode, steward=self.stewards.isChecked())
        size = (self.columns.value(), self.rows.value())
        # The title and the address do not change the planet, so they are put in only when the campaign is made.
        founding = GameSetup(Name(), "", self.seed.text(), rules, applications, size)
        self.make_button.setEnabled(False)
        show_message(self._message, _("Working…"), "faint")
        self._task.start(founding.make_game, after_ms=_TYPING_PAUSE_MS)

    def _show_game(self, game: Game) -> None:
        self.game = game
        self.map.show_view(Names(master_view(game)))
        self.map.fit()
        self.make_button.setEnabled(True)
        show_message(self._message, "")

    def _show_refusal(self, refusal: RefusalError) -> None:
        show_message(self._message, str(refusal), "error")

    def _offer_rules(self, chosen: str, file_name: str = "") -> None:
        options = {"default": _("The defaults"), CLASSIC: _("Classic"), "file": file_name or _("From a file…")}
        self.rules_choice.offer(options, chosen)
        self._rules_key = chosen

    def _choose_rules(self, key: str) -> None:
        if key == "file":
            # The list goes on showing the rules in use, unless a file is chosen and read.
            self.rules_choice.offer(self.rules_choice.offered, self._rules_key)
            self._read_rules_file()
        else:
            self._offer_rules(key)
            self._use_rules(classic_rules() if key == CLASSIC else default_rules())

    def _read_rules_file(self) -> None:
        name, _filter = QFileDialog.getOpenFileName(self, _("Rules data"), self._host.usual_folder(), "TOML (*.toml)")
        if not name:
            return
        path = Path(name)
        try:
            rules = read_rules(path)
        except RefusalError as refusal:
            show_message(self._message, "\n".join(refusal.problems), "error")
            return
        self._offer_rules("file", path.name)
        self._use_rules(rules)

    def _use_rules(self, rules: Rules) -> None:
        self._rules = rules
        self.columns.setValue(self._rules.planet.width)
        self.rows.setValue(self._rules.planet.height)
        self.land.setValue(self._rules.planet.land)
        self._generate()

    def _make_campaign(self) -> None:
        address = self.address.text().strip()
        title = " ".join(self.title.text().split())
        try:
            check_details({"email": address})
        except RefusalError as refusal:
            self._show_refusal(refusal)
            return
        if self.game is None:
            return
        path = self._host.ask_campaign_file(game_name(title))
        if path is None:
            return
        world = replace(self.game.world, title=Name(title or path.stem), name=game_name(path.stem), address=address)
        game = replace(self.game, state=world)

        def create() -> None:
            RealmCampaign.create(path, game).close()

        def created(_nothing: None) -> None:
            self.close()
            self._host.open_campaign(path)

        self._host.tasks.run(create, created, refused=self._show_refusal, cancellable=False)

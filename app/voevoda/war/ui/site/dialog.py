"""The dialog in which the master turns the site on, hands out its links, and sees who is connected."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QPushButton, QStackedWidget, QWidget

from voevoda.base.checked_fields import LONGEST_NAME
from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.site.networks import THIS_COMPUTER, networks
from voevoda.ui.fields import ChoiceBox, number_box
from voevoda.ui.keys import SECRETS_OFF
from voevoda.ui.message_room import MessageRoom
from voevoda.ui.scale import scaled
from voevoda.ui.widgets import Callback, button, column, confirm, label, row, set_role, shortcut, widget_of
from voevoda.war.campaign.entries import Guest
from voevoda.war.ui.session import WarSession
from voevoda.war.ui.site.link_card import LinkCard
from voevoda.war.ui.site.link_table import LinkTable

_SIZE = (860, 620)
_PORT_WIDTH = 80
_LOOK_EVERY_MS = 2000  # for a network that has been joined meanwhile


class SiteDialog(QDialog):
    """Closes when the secrets go off, since a link is one."""

    def __init__(self, session: WarSession, parent: QWidget, hide_secrets: Callback) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Phones"))
        self._session = session
        self._site = session.site
        self._refusal = ""

        self.network = ChoiceBox(lambda _address: self._show_state())
        self.port = number_box(0, 65535, self._site.record.port)
        self.port.setFixedWidth(scaled(_PORT_WIDTH))
        self.switch_button = button("", self._switch, "main")
        self.message = label()
        self.takes_orders = QCheckBox(_("Players may give orders by phone"))
        self.links_on_slips = QCheckBox(_("Print each person's QR code on their slip"))
        self.table = LinkTable(session)
        self.card = LinkCard(session)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._build_advice())
        self._pages.addWidget(self._build_links())
        self._advice_button = button("", self._switch_pages)
        self._lay_out()
        self._connect(hide_secrets)
        self._offer_networks()
        self._was_on = False
        self.refresh()

    def _lay_out(self) -> None:
        address = row(label(_("Network"), wrap=False), self.network, label(_("Port"), wrap=False), self.port)
        address.addWidget(self.switch_button)
        address.setStretchFactor(self.network, 1)
        foot = row(column(self.takes_orders, self.links_on_slips, spacing=2), None, self._advice_button)
        foot.addWidget(button(_("Close"), self.reject))
        layout = column(address, MessageRoom(self.message), self._pages, foot, margin=14, spacing=8)
        layout.setStretchFactor(self._pages, 1)
        self.setLayout(layout)
        self.resize(scaled(_SIZE[0]), scaled(_SIZE[1]))

    def _build_advice(self) -> QWidget:
        advice = {
            _("What it is for"): _(
                "Helper masters can enter cards and serve the counter from their phones, and players can read their "
                "reports. It needs no internet. The campaign stays on this laptop, and paper works as before."
            ),
            _("No network"): _(
                "Turn on any phone's hotspot, or a router, and join it with the laptop and with each phone. "
                "If a phone says that the network has no internet, tell it to stay connected, "
                "and turn its mobile data and VPN off."
            ),
            _("A firewall"): _(
                "If Windows asks about Voevoda, allow it on both private and public networks. "
                "If you have refused, open “Allow an app through Windows Firewall”. "
                "A guest network may also keep its devices from each other."
            ),
            _("A changed address"): _(
                "A hotspot may give the laptop another address after a restart. Then choose the network again, and let "
                "everyone scan their code again, since the old codes have the old address."
            ),
            _("Who can listen"): _(
                "The site is plain HTTP, so anyone on the network who has the skill can read a link as it is used. "
                "Keep helpers on a network whose password players do not know, if that matters to you."
            ),
        }
        labels = [part for title, text in advice.items() for part in (label(title, "heading"), label(text))]
        return widget_of(column(*labels, None))

    def _build_links(self) -> QWidget:
        self.filter = QLineEdit(placeholderText=_("Find a name"))
        self.only_connected = QCheckBox(_("Only those connected"))
        self.helper_name = QLineEdit(placeholderText=_("A new helper's name"), maxLength=LONGEST_NAME)
        helpers = row(self.helper_name, button(_("Add a helper"), self._add_helper))
        helpers.addWidget(button(_("Renew all links"), self._renew_all))
        return widget_of(row(column(row(self.filter, self.only_connected), self.table, helpers), self.card, spacing=14))

    def _connect(self, hide_secrets: Callback) -> None:
        for push_button in self.findChildren(QPushButton):  # or Enter in a field would turn the site off
            push_button.setAutoDefault(False)
        self.helper_name.returnPressed.connect(self._add_helper)
        self.filter.textChanged.connect(lambda: self._show_links())
        self.only_connected.toggled.connect(lambda: self._show_links())
        self.table.chosen.connect(lambda: self.card.show_guest(self.table.guest))
        self.takes_orders.clicked.connect(self._store_ticks)
        self.links_on_slips.clicked.connect(self._store_ticks)
        self._site.changed.connect(self.refresh)
        self._session.changed.connect(self._close_unless_master_is_looking)
        self._session.notified.connect(self._take_notice)
        shortcut(self, SECRETS_OFF, hide_secrets)
        timer = QTimer(self, interval=_LOOK_EVERY_MS)
        timer.timeout.connect(self._offer_networks)
        timer.timeout.connect(self._show_state)
        timer.start()

    def _offer_networks(self) -> None:
        """List the networks. Until the master chooses, it is the one that was last served, or else the likeliest."""
        if self.network.view().isVisible():
            return
        choices = {network.address: f"{network.address} · {network.adapter}" for network in networks()}
        choices[THIS_COMPUTER] = _("No network: only to try it on this laptop")
        host = self._site.record.host
        if self._site.is_on:
            self.network.offer({host: choices.get(host, host)}, host)
            return
        had_choice = len(self.network.offered) > 1
        wanted = (self.network.key if had_choice else "", host if host != THIS_COMPUTER else "", next(iter(choices)))
        self.network.offer(choices, next(address for address in wanted if address in choices))

    def refresh(self) -> None:
        """Show the site as it is now."""
        site = self._site
        if site.is_on != self._was_on:
            self._was_on = site.is_on
            self._pages.setCurrentIndex(int(site.is_on))
            self.port.setValue(site.record.port)
            self._offer_networks()
        self.network.setEnabled(not site.is_on)
        self.port.setEnabled(not site.is_on)
        self.switch_button.setText(_("Turn off") if site.is_on else _("Turn on"))
        set_role(self.switch_button, "" if site.is_on else "main")
        self.takes_orders.setChecked(site.record.takes_orders)
        self.links_on_slips.setChecked(site.record.links_on_slips)
        self.links_on_slips.setVisible(bool(self._session.game.state.people))
        self._advice_button.setVisible(site.is_on)
        self._advice_button.setText(
            _("A phone cannot connect") if self._pages.currentIndex() else _("Back to the links")
        )
        self._show_state()
        self._show_links()

    def _show_state(self) -> None:
        text, role = (self._refusal, "error") if self._refusal else self._state()
        self.message.setText(text)
        set_role(self.message, role)

    def _state(self) -> tuple[str, str]:
        """Return what the master most needs to know, and its tone."""
        site = self._site
        old_host = site.record.host
        if site.has_lost_address:
            return _(
                "The laptop has lost this address. Join the network again, or turn off and choose another."
            ), "error"
        if site.is_on and old_host == THIS_COMPUTER:
            return _("It is on, but only for this laptop's own browser. Phones cannot reach it."), "warning"
        if site.is_on and not site.presences():
            return _("It is on. Join a phone to the same network, and scan a code with its camera."), "good"
        if site.is_on:
            return _(
                "It is on. Phones connected: {count}.", count=len({seen.device for seen in site.connected()})
            ), "good"
        if len(self.network.offered) == 1:
            return _("The laptop is on no network. Join a phone's hotspot, and it will be listed here."), "warning"
        if old_host not in ("", THIS_COMPUTER, self.network.key):
            return _("Last time the address was {address}. Codes from then will not work.", address=old_host), "warning"
        return _("It is off. Choose the network that the phones are on."), ""

    def _show_links(self, wanted: Guest | None = None) -> None:
        if self._site.is_on:
            self.table.refresh(self.filter.text(), only_connected=self.only_connected.isChecked(), wanted=wanted)
            self.card.show_guest(self.table.guest)

    def _take_notice(self, text: str, tone: str) -> None:
        """Repeat a refusal here, since the dialog may cover the window's own notice."""
        self._refusal = text if tone == "error" and self.isActiveWindow() else ""
        self._show_state()

    def _switch(self) -> None:
        self._refusal = ""
        if self._site.is_on:
            self._site.turn_off()
        else:
            self._site.turn_on(self.network.key, self.port.value())

    def _switch_pages(self) -> None:
        self._pages.setCurrentIndex(1 - self._pages.currentIndex())
        self.refresh()

    def _store_ticks(self) -> None:
        ticks = {"takes_orders": self.takes_orders.isChecked(), "links_on_slips": self.links_on_slips.isChecked()}
        has_new_slips = ticks["links_on_slips"] != self._site.record.links_on_slips
        if self._site.change(replace(self._site.record, **ticks)) and has_new_slips:
            self._session.changed.emit()  # the print preview may be showing them
        self.refresh()

    def _add_helper(self) -> None:
        try:
            record = self._site.record.with_helper(self.helper_name.text())
        except RefusalError as refusal:
            self._refusal = str(refusal)
            self._show_state()
            return
        if self._site.change(record):
            self.helper_name.clear()
            self.filter.clear()
            self.only_connected.setChecked(False)
            self._show_links(Guest("helper", list(record.helpers)[-1]))

    def _renew_all(self) -> None:
        if confirm(self, _("Every link and every printed QR code will stop working. Make new ones?")):
            self._site.change(self._site.record.with_all_links_renewed())

    def _close_unless_master_is_looking(self) -> None:
        if not self._session.audience.master:
            self.hide()  # a blocking task would turn `close` away
            self.deleteLater()

"""The site, and the cards that come to it from a helper's phone and from players'. It is served on loopback only."""

from contextlib import closing
from functools import partial

from playwright.sync_api import expect

from tests.war.site.phones import LOOPBACK
from tests.war.ui.site_master import meanwhile, phone_of
from tests.war.ui.test_site_in_browser import CHROMIUM, Browser
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.ui.site.dialog import SiteDialog

HELPER = "Помощник"


def describe_phones():
    if CHROMIUM:
        return "The phones were Chromium at a phone's size, on loopback."
    return "There is no Chromium here, so the phones were plain HTTP requests on loopback, with no browser."


def turn_site_on(master):
    """Serve on any free port, and return the dialog."""
    master.use_menu("Телефоны…")
    dialog = master.window.findChild(SiteDialog)
    master.turn_to(dialog)
    if dialog.network.key != LOOPBACK:
        master.choose(dialog.network, dialog.network.offered[LOOPBACK])
        master.turn_to(dialog)
    assert dialog.network.key == LOOPBACK
    dialog.port.setValue(0)
    master.click(dialog.switch_button)
    assert master.window.session.site.is_on, dialog.message.text()
    return dialog


def close_site_dialog(master):
    master.press("Esc")
    master.turn_to(master.window)


def send_cards(master, post):
    """Send the cards that come by phone, each player's by that player's own link."""
    game = master.campaign.game
    helper = phone_of(master, "helper", "1")
    players = {}
    for card in post.from_players:
        unit = game.state.units[card.head]
        players[card] = phone_of(master, "person", game.roll.owner(unit.faction, unit.owner))
    if not CHROMIUM:
        for card, phone in (players | dict.fromkeys(post.from_helper, helper)).items():
            answer = meanwhile(master, phone.send, write_card(card), game.state.turn)
            assert answer.status == 200, answer.text
        return

    screenshots = master.folder.screenshots
    with closing(Browser(master)) as browser:
        for card, phone in players.items():
            browser.do(partial(_order_as_player, phone.link, card.head, write_card(card)))
        browser.do(lambda page: page.screenshot(path=screenshots / "phone-player.png"))
        browser.do(partial(_enter_as_helper, helper.link, [write_card(card) for card in post.from_helper]))
        browser.do(lambda page: page.screenshot(path=screenshots / "phone-helper.png"))
    assert browser.complaints == []


def _order_as_player(link, unit, line, page):
    page.goto(link)
    page.get_by_role("link", name="Приказы").tap()
    page.get_by_role("link", name=unit).tap()
    page.get_by_label("Карточка", exact=True).fill(line)
    page.get_by_role("button", name="Отправить").tap()
    expect(page.locator(".done", has_text=unit)).to_contain_text("Записано")


def _enter_as_helper(link, lines, page):
    page.goto(link)
    field = page.get_by_label("Карточка", exact=True)
    for line in lines:
        field.fill(line)
        field.press("Enter")
        expect(field).to_have_value("")

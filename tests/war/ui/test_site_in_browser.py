"""The site in a real browser at a phone's width, while the real window is open."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.storage.undoing import undo_last_act
from tests.war.scanning.paper_cards import print_cards, save_photograph
from tests.war.ui.site_master import close_dialog, meanwhile, scan_code, turn_on
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.rules.orders.writer import write_card

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
WIDTH = 360
MOST_MS = 40_000

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


class Browser:
    """One phone's browser. Playwright holds its thread, so it gets one of its own, and the window keeps running."""

    def __init__(self, master):
        self._master = master
        self._thread = ThreadPoolExecutor(1)
        self.complaints = []
        self.addresses = []
        self._thread.submit(self._open).result()

    def _open(self):
        self._playwright = sync_playwright().start()
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
        self._browser = self._playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        self._page = self._browser.new_page(viewport={"width": WIDTH, "height": 700}, is_mobile=True, has_touch=True)
        self._page.set_default_timeout(MOST_MS)
        expect.set_options(timeout=MOST_MS)
        self._page.on("pageerror", self.complaints.append)
        self._page.on("console", lambda line: "Security Policy" in line.text and self.complaints.append(line.text))
        self._page.on("request", lambda request: self.addresses.append(request.url))

    def do(self, steps):
        """Take some steps on the page, and see that it is no wider than the phone."""

        def take_steps():
            steps(self._page)
            return self._page.locator("html").evaluate("page => page.scrollWidth")

        assert meanwhile(self._master, take_steps, thread=self._thread) == WIDTH

    def close(self):
        self._thread.submit(self._browser.close).result()
        self._thread.submit(self._playwright.stop).result()
        self._thread.shutdown()


@pytest.fixture
def master(sit, tmp_path):
    with make_demo(tmp_path / "large.voevoda", LARGE_DEMO) as campaign:
        undo_last_act(campaign)  # the turn's cards
    return sit(tmp_path / "large.voevoda")


@pytest.fixture
def browser(master):
    browser = Browser(master)
    yield browser
    browser.close()
    assert browser.complaints == []
    assert [address for address in browser.addresses if not address.startswith("http://127.0.0.1:")] == []


def link_from_code(master, name):
    dialog = turn_on(master)
    link = scan_code(master, dialog, name)
    close_dialog(master, dialog)
    return link


def cards_in(master):
    return [write_card(card) for card in master.campaign.draft.cards.values()]


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_helper_enters_a_stack_of_cards_and_a_purchase(master, browser, tmp_path):
    link = link_from_code(master, "Ira")

    def enter_stack(page):
        page.goto(link)
        line = page.get_by_label("Card", exact=True)
        page.keyboard.type("R8")
        button(page, "R82").tap()
        button(page, "M7").tap()
        expect(line).to_have_value("R82: M7")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text("R82: M7. Stored. Receipt")

        page.keyboard.type("X81 A1")
        expect(page.locator("#reading")).to_contain_text("“A1” is void")
        button(page, "Remove").tap()
        page.keyboard.type("M6, pillage\n")
        expect(page.locator("#recent")).to_contain_text("X81")

        page.keyboard.type("U62 nowhere\n")
        expect(page.get_by_role("status")).to_contain_text("Not stored. “nowhere” is not a sector")
        line.fill("R82 M4")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text("Already in: R82: M7. To replace it")
        line.fill("U62 wait")
        button(page, "Store").tap()
        expect(line).to_have_value("")
        page.get_by_role("link", name="Tally").tap()
        expect(page.locator("#live")).to_contain_text("3 of 14")

    master.desk.form.field.setFocus()
    master.type("G20 M")
    browser.do(enter_stack)
    master.type("4\n")
    assert cards_in(master)[-4:] == ["R82: M7", "X81: M6, pillage", "U62: wait", "G20: M4"]

    def buy_an_army(page):
        page.get_by_role("link", name="Counter").tap()
        page.get_by_role("searchbox").fill("aig")
        page.locator(".customers a:visible").tap()
        # A purchase that is given up for want of a connection is not made when its form is next opened.
        page.get_by_role("link", name="Bluff").tap()
        page.route("**/counter", lambda route: route.abort(), times=1)
        button(page, "Do it").tap()
        expect(page.get_by_role("status")).to_contain_text("it may not be stored")
        page.reload()
        expect(page.get_by_role("status")).to_contain_text("no answer came")
        page.get_by_role("link", name="Aigul").tap()
        page.get_by_role("link", name="Army", exact=True).tap()
        page.get_by_label("Name").fill("<b>Wolves</b>")
        expect(page.locator("#verdict")).to_contain_text("Price")
        button(page, "Do it").tap()
        expect(page.get_by_role("status")).to_contain_text("Stored. Receipt")
        expect(page.locator(".rows")).to_contain_text("<b>Wolves</b>")

    browser.do(buy_an_army)
    (purchase,) = master.campaign.draft.deeds
    assert purchase.person == "aigul"
    assert "counter ← Ira" in master.text()

    dice = np.random.default_rng(22)
    card = print_cards(master.campaign.path, "--faction", "copper")["L34"]
    card.tick(["wait", "pillage"], dice, "cross")
    picture = save_photograph(tmp_path / "IMG_1.jpg", [card], dice, roughness=0.3)

    def photograph(page):
        page.get_by_role("link", name="Photo").tap()
        page.locator("input[capture]").set_input_files(picture)
        expect(page.locator("#outcomes")).to_contain_text("✓ L34: wait, pillage")

    browser.do(photograph)
    master.press("Ctrl+7")
    assert "L34: wait, pillage · by phone: Ira" in master.text()


def test_a_player_goes_from_the_code_to_orders_and_the_next_report(master, browser):
    link = link_from_code(master, "Aigul")
    acts_before = len(master.campaign.draft.acts)

    def order_on_the_map(page):
        page.goto(link)
        expect(page.locator("main")).to_contain_text("Report on turn 3")
        page.get_by_role("link", name="Orders").tap()
        page.get_by_role("link", name="R82").tap()
        expect(page.locator(".offers button").first).to_be_visible()
        place_of_send = button(page, "Send").bounding_box()
        page.locator("[data-sector=M7]").tap()
        expect(page.get_by_label("Card", exact=True)).to_have_value("R82: M7")
        expect(page.locator(".boxes")).to_contain_text("M7")
        assert button(page, "Send").bounding_box() == place_of_send
        button(page, "Send").tap()
        expect(page.locator(".done")).to_contain_text("Stored. Receipt")

    browser.do(order_on_the_map)
    assert cards_in(master)[-1] == "R82: M7"

    def change_it_with_a_bad_connection(page):
        page.get_by_role("link", name="R82").tap()
        expect(page.locator("#reading")).to_contain_text("Already in: → M7")
        button(page, "M4").tap()
        page.reload()
        expect(page.get_by_label("Card", exact=True)).to_have_value("R82: M4")

        def lose_the_answer(route):
            route.fetch()
            route.abort()

        page.route("**/cards", lose_the_answer, times=1)
        button(page, "Send").tap()
        expect(page.get_by_role("status")).to_contain_text("it may not be stored")
        expect(page.locator(".done")).to_contain_text("M4")

    browser.do(change_it_with_a_bad_connection)
    assert cards_in(master)[-1] == "R82: M4"
    assert len(master.campaign.draft.acts) == acts_before + 2

    browser.do(lambda page: (page.get_by_role("link", name="X81").tap(), button(page, "wait").tap()))
    master.press("Ctrl+4", "Ctrl+Return", "Return")

    def be_too_late_and_read_on(page):
        button(page, "Send").tap()
        expect(page.get_by_role("status")).to_contain_text("Turn 4 is already committed")
        page.get_by_role("link", name="It is another turn now").tap()
        expect(page.locator("main")).to_contain_text("Report on turn 4")
        expect(page.locator(".rows li", has_text="R82")).to_contain_text("M4")

    browser.do(be_too_late_and_read_on)

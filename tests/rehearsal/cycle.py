"""One cycle of the game, step by step: the counter, the phones, the deadline, the desk, the commit and the printer."""

from tests.rehearsal.counter import serve_queue
from tests.rehearsal.game_clock import set_time
from tests.rehearsal.paper_cards import cut_out_cards, photograph_cards
from tests.rehearsal.phones import send_cards
from tests.rehearsal.players import post_of
from voevoda.war.rules.orders.writer import write_action, write_card

MOST_UNREAD = 3  # of a turn's photographed cards; the master finds them in the tally and types them


class Cycle:
    """The cycle of the campaign's current turn. The players write their cards once the counter has closed."""

    def __init__(self, master):
        self.master = master
        self.turn = master.campaign.turn
        self.post = None
        self._papers = {}

    def _working_at(self, part):
        return self.master.working_at(part, self.turn)

    def play(self):
        self.play_until_deadline()
        self.take_cards()
        self.commit()
        self.print_papers()

    def play_until_deadline(self):
        master = self.master
        set_time(master, minutes_from_deadline=-40)
        with self._working_at("counter"):
            serve_queue(master)
        self.write_cards()
        with self._working_at("phones"):
            master.press("Ctrl+3")
            with self.master.free_for_other_work():
                send_cards(master, self.post)
            master.count.cards += len(self.post.from_players + self.post.from_helper)
        master.take_screenshot("after-the-phones")

    def write_cards(self):
        """Have the players decide on their cards. After a restart they decide on the same ones."""
        campaign = self.master.campaign
        self._papers = cut_out_cards(campaign, self.master.folder)
        self.post = post_of(campaign.game, self._papers)

    def take_cards(self):
        self.take_photographs()
        self.type_pile(self.post.typed)
        self.take_late_card()

    def take_photographs(self):
        """Drop the photographs of the punctual pile just after the deadline, and settle what is doubtful."""
        master = self.master
        cards = {card.head: card for card in self.post.ticked}
        photographs = photograph_cards(self.post.ticked, self._papers, master.folder, self.turn)
        set_time(master, minutes_from_deadline=1)
        with self._working_at("photographs"):
            master.drop_files(photographs)
            master.sees("после срока", "photographs-dropped")
            master.press("0")
            master.sees("Сомнительная карточка", "doubt")
            doubts = len(master.campaign.draft.doubted_photos)
            for _doubt in range(doubts):
                self._settle_doubt(cards)
            assert not master.campaign.draft.doubted_photos, master.text()
            unread = [card for unit, card in cards.items() if unit not in master.campaign.draft.cards]
            assert len(unread) <= MOST_UNREAD
            for card in unread:
                type_card(master, card)
            master.count.cards += len(cards)
        print(f"Turn {self.turn}: {len(cards)} cards photographed, {doubts} doubtful, {len(unread)} unread", flush=True)

    def _settle_doubt(self, cards):
        master = self.master
        view = master.desk.photos.doubt_view
        card = cards.get(view.doubt.unit)
        if card is None:  # its code could not be read
            master.press("Del")
        elif card in view.readings:
            master.press(str(view.readings.index(card) + 1))
        else:
            master.take_screenshot("doubt-to-type")
            master.press("Tab")
            master.type_codes(_boxes_of(card) + "\n")

    def type_pile(self, cards):
        with self._working_at("typing"):
            for card in cards:
                type_card(self.master, card)
            self.master.count.cards += len(cards)

    def reopen_pile(self, card):
        """Type the first card after a restart, and say again that its pile came in time."""
        self.master.type_codes(_keys_for(card))
        self.master.press("Return")
        self.master.count.cards += 1

    def take_late_card(self):
        master = self.master
        (card,) = self.post.late
        set_time(master, minutes_from_deadline=4)
        with self._working_at("typing"):
            master.press("Ctrl+Shift+E")
            master.type_codes(_keys_for(card))
            master.sees("Срок", "late-card")
            master.press("Right")
            master.count.cards += 1
        assert master.campaign.draft.late == {card.head}

    def commit(self):
        """Look at the turn's first battle, commit, and check that the turn was played with the cards as meant."""
        master = self.master
        master.take_screenshot("desk")
        with self._working_at("resolving"):
            master.press("Ctrl+4")
            master.take_screenshot("summary")
            assert master.resolver.tabs.summary.isVisible()
            master.press("B")
            master.take_screenshot("battle")
            master.press("Ctrl+Return")
            if master.campaign.turn == self.turn:
                master.sees("Утвердить (Enter)", "before-the-commit")
                master.press("Return")
        check_cards(master.campaign.draft_of(self.turn), self.post.cards)

    def print_papers(self):
        master = self.master
        with self._working_at("printing"):
            master.sees("Печать: весь цикл", "printing")
            pages = master.print_as(f"for-turn-{self.turn + 1}")
        state = master.campaign.game.state
        title = f"Отчёт за ход {self.turn}"
        for faction in state.factions.values():
            assert any(page.startswith(str(faction.name)) and title in page for page in pages), faction.name
        slips = " ".join(page for page in pages if "Листки персонажей" in page)
        for person in state.people.values():
            assert str(person.name) in slips


def type_card(master, card):
    master.type_codes(_keys_for(card))
    assert master.campaign.draft.cards.get(card.head) == card, master.text()


def check_cards(draft, cards):
    """Check that a turn has exactly these cards."""
    stored = set(draft.cards.values())
    assert stored == set(cards), f"stored: {_lines(stored - set(cards))}; meant: {_lines(set(cards) - stored)}"


def _lines(cards):
    return sorted(map(write_card, cards))


def _keys_for(card):
    return f"{card.head} {_boxes_of(card)}\n"


def _boxes_of(card):
    return "\t".join(map(write_action, card.actions))

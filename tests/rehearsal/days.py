"""The rehearsal's story. Each day is a process of its own: Friday's is killed, and by Sunday the file is damaged."""

import os
import signal
import sys
import traceback
from functools import partial
from pathlib import Path

from msgspec import json
from PySide6.QtWidgets import QApplication

from tests.rehearsal import incidents
from tests.rehearsal.counted_master import CountedMaster
from tests.rehearsal.counts import INCIDENTS
from tests.rehearsal.cycle import Cycle, check_cards
from tests.rehearsal.folder import Folder
from tests.rehearsal.game_clock import set_time
from tests.rehearsal.setting_up import set_up
from voevoda.shell.application import QT_ARGUMENTS
from voevoda.war.rules.model.cards import Move

# Windows has no SIGKILL. There any other signal ends a process just as abruptly, and becomes its exit code.
_KILL = signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL
EXIT_CODE_OF_A_KILL = _KILL if sys.platform == "win32" else -_KILL

_TYPED_BEFORE_THE_KILL = 5


def friday(master):
    """Play two cycles, the second with a dispute, and be killed while a card of the third is half typed."""
    with master.working_at(INCIDENTS, cycle=1):
        incidents.open_campaign(master)
    Cycle(master).play()

    with master.working_at(INCIDENTS, cycle=2):
        incidents.settle_dispute(master)
    Cycle(master).play()

    cycle = Cycle(master)
    cycle.play_until_deadline()
    cycle.take_photographs()
    cycle.type_pile(cycle.post.typed[:_TYPED_BEFORE_THE_KILL])
    master.type_codes(cycle.post.typed[_TYPED_BEFORE_THE_KILL].head)
    os.kill(os.getpid(), _KILL)


def saturday(master):
    """Finish the third cycle, and play a fourth that has to be corrected."""
    with master.working_at(INCIDENTS, cycle=3):
        incidents.open_campaign(master)
    set_time(master, minutes_from_deadline=3)
    cycle = Cycle(master)
    cycle.write_cards()
    post = cycle.post
    typed = post.typed[:_TYPED_BEFORE_THE_KILL]
    check_cards(master.campaign.draft, [*post.from_players, *post.from_helper, *post.ticked, *typed])
    with master.working_at(INCIDENTS, cycle=3):
        cycle.reopen_pile(post.typed[_TYPED_BEFORE_THE_KILL])
    cycle.type_pile(post.typed[_TYPED_BEFORE_THE_KILL + 1 :])
    cycle.take_late_card()
    cycle.commit()
    cycle.print_papers()

    cycle = Cycle(master)
    cycle.play_until_deadline()
    lost_card = next(card for card in cycle.post.ticked if isinstance(card.actions[0], Move))
    cycle.post.ticked.remove(lost_card)
    cycle.take_cards()
    cycle.commit()
    cycle.print_papers()
    with master.working_at(INCIDENTS, cycle=4):
        incidents.correct_last_turn(master, lost_card, cycle.post.cards)
    master.folder.last_position.write_bytes(json.encode(master.campaign.game.state))


def sunday(master):
    """Restore the campaign, and play two cycles, between which the map changes."""
    with master.working_at(INCIDENTS, cycle=5):
        incidents.restore_campaign(master)
    assert json.encode(master.campaign.game.state) == master.folder.last_position.read_bytes()
    cycle = Cycle(master)
    cycle.play_until_deadline()
    cycle.take_cards()
    cycle.commit()
    with master.working_at(INCIDENTS, cycle=5):
        incidents.split_county(master)
    cycle.print_papers()

    Cycle(master).play()
    master.press("Ctrl+7")
    master.sees("Ход 6", "journal")
    master.open_tab("Графики")
    master.sees("После хода 6", "standings")


DAYS = {"thursday": set_up, "friday": friday, "saturday": saturday, "sunday": sunday}


def fail(folder, *error):
    """End the process at any error, even one in a slot, which Qt would pass over. Leave a picture of each window."""
    traceback.print_exception(*error)
    sys.stderr.flush()
    for window in QApplication.topLevelWidgets():
        if window.isVisible():
            window.grab().save(str(folder.screenshots / f"failure-{type(window).__name__}.png"))
    os._exit(1)


def play(day, folder):
    sys.excepthook = partial(fail, folder)
    master = CountedMaster(folder, day_number=list(DAYS).index(day) + 1)
    DAYS[day](master)
    master.close()


if __name__ == "__main__":
    application = QApplication(QT_ARGUMENTS)
    play(sys.argv[1], Folder(Path(sys.argv[2])))

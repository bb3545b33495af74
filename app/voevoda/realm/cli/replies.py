"""Writes the files of `voevoda orders --replies`."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from voevoda.base.errors import make_folder
from voevoda.base.language import current_language, using_language
from voevoda.base.writing import write_together
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.files.inbox import Inbox, answer_to_refused, language_for
from voevoda.realm.rules.model.view import View
from voevoda.realm.rules.turn.order_preview import preview_orders
from voevoda.realm.text.answers import letter_late
from voevoda.realm.text.order_check import compose_check_reply

_LONGEST_NAME = 80


def write_replies(campaign: RealmCampaign, inbox: Inbox, views: Mapping[str, View], folder: Path) -> None:
    """Write the check of each letter, the cause of each refusal, and each report that is asked for."""
    files = dict(
        [
            *_checks(inbox, views),
            *_late_answers(campaign, inbox),
            *_refusals(campaign, inbox),
            *_reports(campaign, inbox),
        ]
    )
    if files:
        make_folder(folder)
        write_together({folder / name: data for name, data in files.items()})


def _checks(inbox: Inbox, views: Mapping[str, View]) -> Iterator[tuple[str, bytes]]:
    for code, letter in inbox.letters.items():
        view = views[code]
        with using_language(view.world.states[code].language or current_language()):
            reply = compose_check_reply(view, preview_orders(view, letter.body).faults)
        yield f"{code}.check.txt", reply.encode()


def _late_answers(campaign: RealmCampaign, inbox: Inbox) -> Iterator[tuple[str, bytes]]:
    world = campaign.game.world
    if deadline := campaign.deadline:
        for letter, _mail in inbox.late:
            with using_language(world.states[letter.state].language or current_language()):
                answer = letter_late(world, deadline)
            yield f"{letter.state}.late.txt", answer.text.encode()


def _refusals(campaign: RealmCampaign, inbox: Inbox) -> Iterator[tuple[str, bytes]]:
    """Yield a reply for each sender. It is named after the sender, since the state may be only a stranger's claim."""
    texts: dict[str, list[str]] = {}
    for refused in inbox.refused:
        mail = refused.mail
        language = language_for(mail, campaign.game.world, current_language())
        sender = re.sub(r"[^\w@.+-]", "_", mail.sender or mail.source)[:_LONGEST_NAME].lstrip(".").lower()
        texts.setdefault(sender, []).append(answer_to_refused(campaign.game.world, mail, language).text)
    for sender, answers in texts.items():
        yield f"{sender}.refused.txt", "\n".join(dict.fromkeys(answers)).encode()


def _reports(campaign: RealmCampaign, inbox: Inbox) -> Iterator[tuple[str, bytes]]:
    if not inbox.requests:
        return
    from voevoda.realm.printing.delivery import ReportWriter  # it loads Qt

    writer = ReportWriter(campaign)
    for state, turns, _mail in inbox.requests:
        for turn in turns:
            if packet := writer.packet(turn, state):
                yield f"{state}.turn-{turn}.zip", writer.make_zip(packet)

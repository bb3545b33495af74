"""Writes the replies to one fetched mail, within the limits that keep two robots from writing to each other."""

from datetime import timedelta

from msgspec.structs import replace

from voevoda.base import wall_clock
from voevoda.base.language import _, using_language
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.open_mail import address_of
from voevoda.realm.campaign.post_records import Mailbox, Outgoing
from voevoda.realm.campaign.post_wording import describe_deadline
from voevoda.realm.files.inbox import language_for
from voevoda.realm.files.mail import Mail
from voevoda.realm.files.mail_drafts import reply_subject
from voevoda.realm.rules.commands.admin import is_address
from voevoda.realm.rules.orders.letter import Letter
from voevoda.realm.rules.turn.order_preview import preview_orders
from voevoda.realm.rules.visibility.secrecy import state_view
from voevoda.realm.text.answers import Answer
from voevoda.realm.text.deadline import describe_lateness
from voevoda.realm.text.order_check import compose_check_reply

# In a day. They are counted apart, so that forged letters cannot use up a player's checks.
MOST_TO_AN_ADDRESS = {"answer": 10, "check": 30, "copy": 30}
_MOST_ANSWERS_IN_ALL = 300


class Replies:
    """Gathers the messages that answer one mail."""

    def __init__(self, campaign: RealmCampaign, mailbox: Mailbox, mail: Mail, *, is_from_person: bool) -> None:
        self._campaign = campaign
        self._mailbox = mailbox
        self._mail = mail
        is_own_address = mail.sender.lower() == mailbox.account.address.lower()
        self.may_answer = is_from_person and is_address(mail.sender) and not is_own_address
        self.language = language_for(mail, campaign.game.world, mailbox.language)
        self.messages: list[Outgoing] = []
        self.is_over_limit = False

    def to_sender(self, answer: Answer) -> None:
        """Answer the address that the mail claims to be from."""
        self.add(
            Outgoing("answer", wall_clock.now(), address=self._mail.sender, subject=answer.subject, text=answer.text)
        )

    def check(self, letter: Letter, *, has_end: bool, is_late: bool = False) -> None:
        """Send a letter's check to its state's own address. The check tells what the state has and knows."""
        campaign = self._campaign
        state = campaign.game.world.states[letter.state]
        if not (self.may_answer and state.email):
            return
        view = state_view(campaign.game, state.code)
        with using_language(state.language or self._mailbox.language):
            lines = [compose_check_reply(view, preview_orders(view, letter.body).faults)]
            if not has_end:
                lines.append(_("There is no END, so the orders may have been cut short."))
            if state.email.lower() != self._mail.sender.lower():
                lines.append(
                    _("They were sent from {address}. If that was not you, tell the master.", address=self._mail.sender)
                )
            if is_late and campaign.deadline:
                lines.insert(0, f"{describe_lateness(campaign.deadline)}\n")
            elif campaign.deadline:
                lines.append(describe_deadline(campaign))
            subject = reply_subject(view)
        text = "\n".join(lines).rstrip() + "\n"
        self.add(Outgoing("check", wall_clock.now(), state.code, campaign.turn, state.email, subject, text))

    def add(self, message: Outgoing) -> None:
        """Queue a reply, if the mail may have one."""
        if not self.may_answer:
            return
        if self._has_had_enough(message):
            self.is_over_limit = True
            return
        mail = self._mail
        taken_over = self._mailbox.taken_over
        # Another copy of the file may have answered what came before this one took the mail over.
        came_earlier = taken_over and mail.arrived and mail.arrived < taken_over.replace(microsecond=0)
        status = "unknown" if came_earlier else "waiting"
        self.messages.append(replace(message, cause=mail.key, in_reply_to=mail.message_id, status=status))

    def _has_had_enough(self, message: Outgoing) -> bool:
        campaign = self._campaign
        recent = [*campaign.post.queued_since(wall_clock.now() - timedelta(days=1)), *self.messages]
        addresses = [address_of(campaign, other).lower() for other in recent if other.kind == message.kind]
        if message.kind == "answer" and len(addresses) >= _MOST_ANSWERS_IN_ALL:
            return True
        return addresses.count(address_of(campaign, message).lower()) >= MOST_TO_AN_ADDRESS[message.kind]

"""Decides what one fetched mail is, and stores it with its replies in one transaction."""

import re
from datetime import timedelta
from difflib import get_close_matches

from msgspec.structs import replace

from voevoda.base import wall_clock
from voevoda.base.errors import RefusalError
from voevoda.base.language import _, using_language
from voevoda.mail.headers import message_ids_in
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.entries import LetterReceived
from voevoda.realm.campaign.intake import copies_for, received_items, refusal_item
from voevoda.realm.campaign.open_mail import waiting_mail
from voevoda.realm.campaign.post_records import Mailbox, Received
from voevoda.realm.campaign.post_wording import describe_received, name_of
from voevoda.realm.files.application_lines import split_lines
from voevoda.realm.files.application_words import mode_in, signs_of_application
from voevoda.realm.files.applications import Applicant, OtherGameError, addresses_in_use, applicants_in, prose_of
from voevoda.realm.files.inbox import Inbox, Refused, answer_to_refused, likely_state, time_after
from voevoda.realm.files.mail import Mail
from voevoda.realm.files.own_words import find_orders, own_lines
from voevoda.realm.post.replies import Replies
from voevoda.realm.rules.orders.letter import state_with_password
from voevoda.realm.rules.orders.lines import begins_with_word, verb_of
from voevoda.realm.rules.orders.words import HEADER, folded
from voevoda.realm.text import answers

_LEAST_SIGNS_OF_APPLICATION = 2  # the mailbox may hold the master's other mail
_LATEST_BOUNCE = timedelta(days=14)
_MOST_LINES_SEARCHED = 200
_LIKENESS_OF_SLIP = 0.75
_NO_SUCH_TURN = 1_000_000


def note_bounce(campaign: RealmCampaign, mail: Mail, data: bytes) -> None:
    """Mark the reports that a mail system says it could not deliver."""
    named = message_ids_in(data)
    recent = campaign.post.queued_since(wall_clock.now() - _LATEST_BOUNCE)
    returned = [message for message in recent if message.message_id in named and message.state]
    if returned:
        with campaign.log.store.writing():
            campaign.post.put_received(Received(mail.key, "read", campaign.turn, mail.sent))
            for message in returned:
                campaign.post.put_outgoing(replace(message, status="returned"))


def is_for_undone_turn(campaign: RealmCampaign, mail: Mail) -> bool:
    """Return whether a letter is for a turn that was open, and will be again when the master has committed anew."""
    header = find_orders(mail).header
    if header is None or not header.is_for(campaign.game.world):
        return False
    return campaign.turn < header.turn < _NO_SUCH_TURN and campaign.log.has_committed(header.turn - 1)


class Sorting:
    """What is done about one mail. If it does not concern the game, nothing is stored and nothing is sent."""

    def __init__(self, campaign: RealmCampaign, mailbox: Mailbox, mail: Mail, *, is_from_person: bool) -> None:
        self._campaign = campaign
        self._world = campaign.game.world
        self._mail = mail
        self._found = find_orders(mail)
        # The master has dealt with older mail by hand, so only what is still of use is taken from it.
        self._is_old = (mail.arrived or mail.sent) < mailbox.set_up - timedelta(hours=1)
        self._is_from_person = is_from_person
        self._replies = Replies(campaign, mailbox, mail, is_from_person=is_from_person)
        self._edits: list[LetterReceived] = []
        self._items: list[Received] = []
        self._replaced: list[Received] = []  # the same sender's earlier applications

    def store(self) -> list[str]:
        """Deal with the mail, and return the news of it for the master."""
        state = likely_state(self._world, self._mail, self._found)
        if self._holds_orders(is_from_player=bool(state)):
            self._read_orders()
        elif self._found.header or not self._is_from_person:
            return []
        elif self._applies_with_mode() or (not state and self._may_be_prose()):
            self._read_applications()
        elif state and not self._is_old:
            self._items.append(
                Received(self._mail.key, "note", self._world.turn, self._mail.sent, self._mail.source, state)
            )
        if self._items:
            self._campaign.record(self._edits, self._note)
        return self._news()

    def _note(self) -> None:
        language = self._replies.language if self._replies.may_answer else ""
        for item in self._items:
            self._campaign.post.put_received(replace(item, language=language, message_id=self._mail.message_id))
        for item in self._replaced:
            self._campaign.post.put_received(item)
        for message in self._replies.messages:
            self._campaign.post.put_outgoing(message)

    def _news(self) -> list[str]:
        news = [describe_received(item, self._world) for item in self._items if item.kind != "read"]
        news += [_("Orders from {state}.", state=name_of(edit.letter.state, self._world)) for edit in self._edits]
        if self._edits and not self._is_from_person:
            news.append(_("That letter is marked as automatic, so it is not answered."))
        if self._replies.is_over_limit:
            news.append(_("{address} has had too many replies today, and is not answered.", address=self._mail.source))
        return news

    # Orders

    def _holds_orders(self, *, is_from_player: bool) -> bool:
        """Return whether the mail is meant as orders for this game. The mailbox may serve another game too."""
        if header := self._found.header:
            # A player may use one password in two games, so only a name that is much like ours is taken for a slip.
            is_misspelt = get_close_matches(header.game.lower(), [self._world.name], cutoff=_LIKENESS_OF_SLIP)
            has_other_number = re.findall(r"\d+", header.game) != re.findall(r"\d+", self._world.name)
            is_slip = bool(is_misspelt and not has_other_number and state_with_password(self._world, header))
            return header.is_for(self._world) or is_slip
        first_line = self._found.first_line
        second_word = "".join(first_line.split()[1:2])
        if begins_with_word(first_line, HEADER) and folded(second_word) == folded(self._world.name):
            return True
        if not is_from_player or self._applies_with_mode():
            return False
        lines = own_lines(self._mail)[:_MOST_LINES_SEARCHED]
        return any(line.lstrip()[:3].isupper() and (verb_of(line) or begins_with_word(line, HEADER)) for line in lines)

    def _read_orders(self) -> None:
        campaign = self._campaign
        inbox = Inbox(campaign.game.world, {}, [self._mail], deadline=campaign.deadline)
        if inbox.refused:
            self._refuse(inbox.refused[0], answer_to_refused(campaign.game.world, self._mail, self._replies.language))
            return
        self._items += received_items(campaign, inbox)
        for request in inbox.requests:
            for copy in copies_for(request):
                self._replies.add(copy)
        with using_language(self._replies.language):
            self._answer_orders(inbox)

    def _answer_orders(self, inbox: Inbox) -> None:
        campaign = self._campaign
        deadline = campaign.deadline
        state = self._world.states[self._items[0].state]
        is_from_own_address = state.email.lower() == self._mail.sender.lower()
        if inbox.late and deadline:
            self._replies.check(inbox.late[0].letter, has_end=self._found.has_end, is_late=True)
            if not is_from_own_address:
                self._replies.to_sender(answers.letter_late(self._world, deadline))
            return
        for code, letter in inbox.letters.items():
            standing = campaign.draft.letters.get(code)
            # A date counts only seconds, so of two letters with one date the one that came later stands.
            if standing and letter.sent < standing.sent.replace(microsecond=0):
                if letter.body != standing.body:
                    self._replies.to_sender(answers.letter_outdated(self._world))
                return
            self._edits.append(LetterReceived(replace(letter, sent=time_after(standing, letter.sent)), by_post=True))
            self._replies.check(letter, has_end=self._found.has_end)
        if not is_from_own_address:
            self._replies.to_sender(answers.letter_came(self._world))

    def _refuse(self, refused: Refused, answer: answers.Answer) -> None:
        if self._is_old:
            return
        self._items.append(refusal_item(refused, self._world.turn, self._campaign.draft.letters.get(refused.state)))
        self._replies.to_sender(answer)

    # Applications

    def _applies_with_mode(self) -> bool:
        return any(line.key == "mode" and mode_in(line.value) for line in split_lines(self._mail))

    def _may_be_prose(self) -> bool:
        return signs_of_application(prose_of(self._mail), self._world) >= _LEAST_SIGNS_OF_APPLICATION

    def _read_applications(self) -> None:
        mail = self._mail
        try:
            applicants = self._new_applicants()
        except OtherGameError:
            return
        except RefusalError as refusal:
            self._refuse(Refused("", str(refusal), mail), self._answer_to_refused_application())
            return
        addresses = {applicant.application.email.lower() for applicant in applicants if not applicant.prose}
        for earlier in waiting_mail(self._campaign):
            if earlier.application and earlier.sender == mail.source and earlier.application.email.lower() in addresses:
                self._replaced.append(replace(earlier, is_left=True))
        for application, prose in applicants:
            item = Received(mail.key, "application", self._world.turn, mail.sent, mail.source, text=prose)
            self._items.append(replace(item, application=application))
        if addresses:  # prose may be no application at all, so it is answered only once the master has read it
            with using_language(self._replies.language):
                self._replies.to_sender(answers.application_came(self._world))

    def _new_applicants(self) -> list[Applicant]:
        applicants = applicants_in(self._mail, self._world, remarks=[])
        if self._world.winner:
            raise RefusalError(_("The game is over."))
        taken_addresses = addresses_in_use(self._world)
        new_applicants = []
        for applicant in applicants:
            if applicant.application.email.lower() not in taken_addresses:
                taken_addresses.add(applicant.application.email.lower())
                new_applicants.append(applicant)
        if not new_applicants:
            # A stranger must not learn who is playing.
            if self._mail.sender.lower() not in addresses_in_use(self._world):
                raise RefusalError(_("Send the application from the address that it names."))
            raise RefusalError(_("That address already has a state."))
        return new_applicants

    def _answer_to_refused_application(self) -> answers.Answer:
        """Read the application again in its sender's language, for the words of its refusal."""
        cause = ""
        with using_language(self._replies.language):
            try:
                self._new_applicants()
            except RefusalError as refusal:
                cause = str(refusal)
            return answers.letter_refused(self._world, cause)

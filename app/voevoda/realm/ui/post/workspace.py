"""The Post workspace: the mailbox, the deadline, and whatever mail needs the master."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QStackedWidget

from voevoda.base.language import _
from voevoda.realm.campaign import open_mail, post_wording
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.post_records import Outgoing, Received
from voevoda.realm.files.applications import Applicant
from voevoda.realm.rules.model.planet import Cell
from voevoda.realm.rules.orders.letter import masked
from voevoda.realm.ui.admission import AdmissionForm, UnfinishedAdmission
from voevoda.realm.ui.post.deadline_form import DeadlineForm
from voevoda.realm.ui.post.drafts import save_asked_reports
from voevoda.realm.ui.session import RealmSession
from voevoda.realm.ui.workspace import RealmStage, RealmWorkspace
from voevoda.ui.page import Link, Styled, TextPage, joined
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row, show_message, widget_of

T = TypeVar("T")

_MOST_LISTED = 60
_MOST_LINES_QUOTED = 40
_INDENT = 14
_DOT = " · "


class PostWorkspace(RealmWorkspace):
    """Shows the list of what waits or, while an application is being read, the form that admits its state."""

    def __init__(self, session: RealmSession, stage: RealmStage, theme: Theme) -> None:
        super().__init__(session, stage, theme)
        self._post = session.post
        self._opened_letter = 0  # the id of the late letter whose text is shown
        self.status = label()
        self.check_button = button(_("Check the mail now"), self._post.run, "main")
        self.deadline = DeadlineForm(session)
        self.page = TextPage(theme)
        buttons = row(self.check_button, button(_("The mailbox…"), self._open_mailbox_dialog), None)
        self._list_panel = widget_of(column(self.status, buttons, self.deadline, self.page, spacing=8))
        self.admission = AdmissionForm(session)
        back = row(button(_("Back to the mail"), self._close_form), None)
        self._form_panel = widget_of(column(back, self.admission))
        self._panels = QStackedWidget()
        self._panels.addWidget(self._list_panel)
        self._panels.addWidget(self._form_panel)
        self.setLayout(column(self._panels, margin=10))
        self._post.updated.connect(self._post_updated)

    def _post_updated(self) -> None:
        if self.isVisible() and not self.session.tasks.is_busy:
            self._show_mail()

    def refresh(self) -> None:
        is_admitting = self.admission.has_applicants
        self._panels.setCurrentWidget(self._form_panel if is_admitting else self._list_panel)
        self.map.show_view(self.session.names(), self.admission.sites if is_admitting else [])
        self.deadline.refresh()
        self._show_mail()

    def opened(self) -> None:
        self.page.setFocus()

    def cell_clicked(self, cell: Cell) -> None:
        if self.admission.has_applicants:
            self.admission.toggle_site(cell)
            self._ask_for_refresh()

    def unfinished(self) -> UnfinishedAdmission:
        return self.admission.unfinished()

    def resume(self, unfinished: object) -> None:
        assert isinstance(unfinished, UnfinishedAdmission)
        self.admission.resume(unfinished)

    # The page

    def _show_mail(self) -> None:
        self._show_status()
        with self.page as page:
            self._write_problems(page)
            self._write_waiting(page)
            self._write_outbox(page)
            if self._post.news:
                page.heading(_("Since the window was opened"))
            for time, line in self._post.news:
                page.line(Styled(post_wording.format_time(time), "faint"), " ", line)

    def _show_status(self) -> None:
        mailbox = self.session.campaign.post.mailbox
        self.check_button.setVisible(mailbox is not None)
        self.check_button.setEnabled(not self._post.is_running)
        if mailbox is None:
            text = _("With a mailbox, letters are fetched and answered, and reports are sent, by themselves.")
            show_message(self.status, text, "faint")
            return
        facts = [mailbox.account.address]
        if self._post.is_running:
            facts.append(_("the mail is being checked…"))
        elif self._post.fetched_at:
            facts.append(_("read at {time}", time=f"{self._post.fetched_at.astimezone():%H:%M}"))
        show_message(self.status, " · ".join(facts))

    def _write_problems(self, page: TextPage) -> None:
        campaign = self.session.campaign
        for problem in self._post.problems:
            page.line(Styled(problem, "error"))
        if self._post.needs_taking_over:
            page.line(Link(_("Run the mail from this file"), self._take_over))
        elif self._post.problems:
            page.line(Styled(_("It will be tried again."), "faint"))
        warnings = list(post_wording.describe_shared_addresses(campaign.game.world))
        if self._post.has_mailbox:
            warnings += post_wording.describe_states_without_address(campaign.game.world)
        for warning in warnings:
            page.line(Styled(warning, "warning"))
        if campaign.deadline:
            page.line(post_wording.describe_deadline(campaign))

    def _write_waiting(self, page: TextPage) -> None:
        campaign = self.session.campaign
        waiting = open_mail.waiting_mail(campaign)
        page.heading(_("Waiting for you"))
        if not waiting:
            page.line(Styled(_("No letter needs you."), "faint"))
        applications = [item for item in waiting if item.application and open_mail.may_be_taken_unread(item)]
        if len(applications) > 1:
            admit_all = self._link(_("Admit all the applicants"), open_mail.take, applications)
            page.line(admit_all, f" ({len(applications)})")
        late_letters = [item for item in waiting if item.letter]
        if len(late_letters) > 1:
            page.line(self._link(_("Take all the late letters"), open_mail.take, late_letters))
        for item in waiting[:_MOST_LISTED]:
            page.line(post_wording.describe_received(item, campaign.game.world), gap=0)
            page.line(*joined(self._links_for(item), separator=_DOT), indent=_INDENT, gap=7)
            if item.letter and item.id == self._opened_letter:
                body = masked(item.letter.body, campaign.game.world.states[item.state].password)
                page.line(Styled("\n".join(body.split("\n")[:_MOST_LINES_QUOTED]), "faint"), indent=_INDENT, gap=7)

    def _links_for(self, item: Received) -> list[Link]:
        if item.letter:
            return [
                self._link(_("take it"), open_mail.take, [item]),
                self._link(_("leave it"), open_mail.leave, [item]),
                Link(_("read it"), partial(self._open_letter, item)),
            ]
        if item.application:
            applicant = Applicant(item.application, item.text)
            links = [Link(_("open the form"), partial(self._open_form, [applicant]))]
            if open_mail.may_be_taken_unread(item):
                links.insert(0, self._link(_("admit"), open_mail.take, [item]))
            return [*links, self._link(_("turn it down"), open_mail.leave, [item])]
        dismiss = self._link(_("take it off the list"), open_mail.leave, [item])
        if item.kind == "request":
            return [Link(_("save the drafts…"), partial(save_asked_reports, self, self.session, item)), dismiss]
        return [dismiss]

    def _write_outbox(self, page: TextPage) -> None:
        campaign = self.session.campaign
        if not self._post.has_mailbox:
            return
        unsent = open_mail.unsent_mail(campaign)
        page.heading(_("The outbox"))
        if not unsent:
            page.line(Styled(_("Nothing is waiting to be sent."), "faint"))
        doubtful = [message.id for message in unsent if message.status == "unknown"]
        if len(doubtful) > 1:
            send_all = self._link(_("send them all"), open_mail.send_again, doubtful)
            send_none = self._link(_("send none"), open_mail.do_not_send, doubtful)
            page.line(_("Messages that may have gone:"), " ", send_all, _DOT, send_none)
        for message in unsent[:_MOST_LISTED]:
            self._write_message(page, message)
        if campaign.game.world.states:
            send_reports = partial(self._change, partial(open_mail.send_last_reports, campaign))
            page.line(Link(_("Send the last reports to the states that do not have them"), send_reports))

    def _write_message(self, page: TextPage, message: Outgoing) -> None:
        is_stuck = post_wording.is_stuck(message)
        text = post_wording.describe_unsent(self.session.campaign, message)
        page.line(Styled(text, "warning" if is_stuck else "text"), gap=0)
        links = [self._link(_("do not send it"), open_mail.do_not_send, [message.id])]
        if is_stuck:
            links.insert(0, self._link(_("send it again"), open_mail.send_again, [message.id]))
        page.line(*joined(links, separator=_DOT), indent=_INDENT, gap=7)

    # What the links do

    def _link(self, text: str, change: Callable[[RealmCampaign, Iterable[T]], None], things: list[T]) -> Link:
        return Link(text, partial(self._change, partial(change, self.session.campaign, things)))

    def _change(self, command: Callable[[], None]) -> None:
        if self.session.selection.correction:
            self.session.notified.emit(_("Accept the correction or drop it first."), "warning")
        else:
            self.session.run(command, then=partial(self._post.run, is_patient=True))

    def _take_over(self) -> None:
        from voevoda.realm.post.home import Home

        self._change(Home(self.session.campaign).take_over)

    def _open_letter(self, item: Received) -> None:
        self._opened_letter = 0 if self._opened_letter == item.id else item.id
        self._show_mail()

    def _open_form(self, applicants: list[Applicant]) -> None:
        self.admission.take_applicants(applicants)
        self._ask_for_refresh()

    def _close_form(self) -> None:
        self._open_form([])

    def _open_mailbox_dialog(self) -> None:
        from voevoda.realm.ui.post.mailbox_dialog import MailboxDialog  # it loads what connects

        for earlier in self.findChildren(QDialog):
            earlier.reject()
        MailboxDialog(self.session, self).show()

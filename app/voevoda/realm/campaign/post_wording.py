"""The mail that has come, and the outbox, in words for the master."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime

from voevoda.base.errors import excerpt
from voevoda.base.language import _
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.campaign.draft import RealmDraft
from voevoda.realm.campaign.open_mail import address_of, waiting_mail
from voevoda.realm.campaign.post_records import Outgoing, Received
from voevoda.realm.files.application_words import MODE_WORDS
from voevoda.realm.rules.model.deeds import Deed, Describe
from voevoda.realm.rules.model.world import World
from voevoda.realm.text.deadline import describe_due

_CREDIBLE_YEARS = range(1971, 3000)


def format_time(time: datetime) -> str:
    """Return a mail's time by the computer's clock. A sender's clock may say anything."""
    return f"{time.astimezone():%d.%m %H:%M}" if time.year in _CREDIBLE_YEARS else "?"


def name_of(code: str, world: World) -> str:
    """Return a state's name and number, or nothing if there is no such state."""
    state = world.states.get(code)
    return f"{state.name} ({code})" if state else ""


def describe_received(item: Received, world: World) -> str:
    """Return a sentence about a mail that waits for the master."""
    who = name_of(item.state, world) or item.sender
    facts = f"{item.sender}, {format_time(item.sent)}"
    if application := item.application:
        if item.text:
            return _("An application in prose ({facts}).", facts=facts)
        details = (application.name, application.leader, str(MODE_WORDS[application.mode]).lower(), application.email)
        return _("An application: {details}.", details=", ".join(filter(None, details)))
    if item.kind == "late":
        return _("{who}: a late letter ({facts}).", who=who, facts=facts)
    if item.kind == "request":
        return _("{who} asks for the reports on these turns: {turns}.", who=who, turns=", ".join(map(str, item.turns)))
    if item.kind == "note":
        return _("{who}: a letter with no orders ({facts}). Read it in your mail program.", who=who, facts=facts)
    if not item.state:
        return _("A letter is refused ({facts}). {cause}", facts=facts, cause=item.text)
    return _("{who}: a letter is refused ({facts}). {cause}", who=who, facts=facts, cause=item.text)


def _missed_letters(campaign: RealmCampaign) -> list[Received]:
    """Return each state's latest late letter and its latest refused one. Anyone can cause a refusal, so both count."""
    missed = [item for item in waiting_mail(campaign) if item.state and item.kind in ("late", "refused")]
    return list({(item.state, item.kind): item for item in missed}.values())


def describe_missed_orders(campaign: RealmCampaign) -> Iterator[str]:
    """Yield a warning for each letter that is late or refused, since a commit would leave it out."""
    for item in _missed_letters(campaign):
        warning = describe_received(item, campaign.game.world)
        yield f"{warning} {_('Its earlier orders stand.')}" if item.state in campaign.draft.letters else warning


def missed_orders_by_state(campaign: RealmCampaign) -> dict[str, str]:
    """Return a few words for each state that has a late letter or a refused one."""
    words = {"late": _("a late letter waits"), "refused": _("a letter is refused")}
    phrases: dict[str, list[str]] = {}
    for item in _missed_letters(campaign):
        phrases.setdefault(item.state, []).append(words[item.kind])
    return {state: ", ".join(missed) for state, missed in phrases.items()}


def describe_message(campaign: RealmCampaign, message: Outgoing) -> str:
    """Return what a message is, and who it is for."""
    address = address_of(campaign, message)
    if message.kind in ("report", "copy"):
        state = name_of(message.state, campaign.game.world)
        return _("The report on turn {turn} for {state}, to {address}", turn=message.turn, state=state, address=address)
    return _("A reply to {address}", address=address)


def is_stuck(message: Outgoing) -> bool:
    """Return whether an unsent message has met with trouble, and is not merely waiting for its turn."""
    return bool(message.problem) or message.status in ("unknown", "returned")


def describe_unsent(campaign: RealmCampaign, message: Outgoing) -> str:
    """Return a sentence about a message that is not known to have arrived."""
    if message.status == "unknown":
        fate = _("It may have gone already, so it is not sent without your word.")
    elif message.status == "returned":
        fate = _("It has come back undelivered. Check the address.")
    elif message.problem:
        fate = f"{message.problem.rstrip('.')}. {_('It will be tried again.')}"
    else:
        fate = _("It is waiting to be sent.")
    return f"{describe_message(campaign, message)}. {fate}"


def describe_deadline(campaign: RealmCampaign) -> str:
    """Return a sentence with the current turn's deadline."""
    if deadline := campaign.deadline:
        return describe_due(campaign.turn, deadline)
    return _("The turn has no deadline.")


def describe_shared_addresses(world: World) -> Iterator[str]:
    """Yield a warning for each address that gets the reports of several states."""
    names_by_address = defaultdict(list)
    for code, state in world.states.items():
        if state.email and not state.is_out:
            names_by_address[state.email.lower()].append(name_of(code, world))
    for address, names in names_by_address.items():
        if len(names) > 1:
            yield _(
                "{address} is the address of several states, and gets the secrets of each: {states}.",
                address=address,
                states=excerpt(", ".join(names), 200),
            )


def describe_states_without_address(world: World) -> Iterator[str]:
    """Yield a warning if any state that has no steward cannot be sent its report."""
    names = [
        name_of(code, world)
        for code, state in world.states.items()
        if not (state.email or state.steward or state.is_out)
    ]
    if names:
        yield _("No address, and so no report by mail: {states}.", states=excerpt(", ".join(names), 200))


def states_changing_hands(deeds: Iterable[Deed], draft: RealmDraft) -> list[str]:
    """Return the states that these deeds give a new password or a steward, though a letter of theirs stands."""
    return [
        deed.state
        for deed in deeds
        if isinstance(deed, Describe) and (deed.password or deed.steward) and deed.state in draft.letters
    ]


def describe_standing_letter(code: str, world: World) -> str:
    """Return the warning for a state that changes hands."""
    return _("{state} has a letter for this turn, which still stands and will be played.", state=name_of(code, world))

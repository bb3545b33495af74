"""The local site's forms and addresses, through Flask's own client."""

import json
import re
import shutil
from http import HTTPStatus
from urllib.parse import quote

from tests.fuzz.parser import Parser
from tests.war.games import scenario_from_file
from tests.war.site.conftest import small_scenario
from tests.war.site.phones import USUAL_RECORD, client_of
from voevoda.base.errors import RefusalError
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.links import store_site
from voevoda.war.entry.counter_actions import other_actions, unit_actions
from voevoda.war.rules.model.invariants import broken_invariants

GUESTS = {"helper": ("helper", "1"), "faction": ("faction", "red"), "person": ("person", "miller")}
CARD_FORMS = {
    "check": {"line": "L2: B3, B4"},
    "cards": {"turn": 1, "key": "k", "cards": "L2: B3, B4\nL1: A2, attack K1", "in_time": True, "asks_first": True},
    "withdraw": {"turn": 1, "key": "k", "head": "L2"},
}
ADDRESSES = {
    "helper": "counter?faction=red&person=miller&action=A",
    "faction": "report/0?lang=ru",
    "person": "card?unit=L2&turn=1",
}


def make_site(folder):
    """Make the campaign of which each case gets a copy, and return its game."""
    with Campaign.create(folder / "fresh.voevoda", *scenario_from_file(small_scenario())) as campaign:
        store_site(campaign.log.store, USUAL_RECORD)
        return campaign.game


def form_samples(folder):
    """Return the forms' bodies. A file's name has the guest and the address, with dots for slashes."""
    rules = make_site(folder).rules
    forms = {f"{guest}.{page}.json": form for guest in GUESTS for page, form in CARD_FORMS.items()}
    with Campaign(folder / "fresh.voevoda") as campaign:
        for action in (*unit_actions(rules), *other_actions(rules)):
            answers = {"faction": "red", "person": "miller", "action": action.key, "at_table": False}
            answers["texts"] = texts_of_form(campaign, action)
            forms[f"helper.counter.{action.key}.json"] = {"turn": 1, "key": "k", "answers": answers}
    return {name: json.dumps(form) for name, form in forms.items()}


def texts_of_form(campaign, action):
    client, links = client_of(campaign)
    question = {"faction": "red", "person": "miller", "action": action.key}
    fields = client.post(f"{links['helper', '1']}/counter/check", json=question).json["fields"]
    found = (dict(re.findall(r'(\w+)="([^"]*)"', tag)) for tag in re.findall("<input[^>]*>", fields))
    return {field["name"]: field.get("value", "") for field in found if "name" in field}


def address_samples(folder):
    make_site(folder)
    return {f"{guest}.txt": address for guest, address in ADDRESSES.items()}


def ask(path):
    """Send a form or ask for an address, and return the path of the campaign that has answered."""
    guest, page, *_more = path.name.split(".")
    copy = shutil.copy(path.with_name("fresh.voevoda"), path.with_name("game.voevoda"))
    with Campaign(copy) as campaign:
        client, links = client_of(campaign)
        link = links[GUESTS[guest]]
        if path.suffix == ".json":
            answer = client.post(f"{link}/{page}", data=path.read_bytes(), content_type="application/json")
        else:
            answer = client.get(f"{link}/{quote(path.read_bytes(), safe='/?&=')}")
        assert answer.status_code < HTTPStatus.INTERNAL_SERVER_ERROR
        if answer.status_code != HTTPStatus.OK:
            raise RefusalError(*answer.json["problems"] if answer.is_json else [answer.text])
    return copy


def check_game(path):
    """See that the campaign still opens, and that its turn can be played."""
    with Campaign(path) as campaign:
        assert list(broken_invariants(campaign.preview().after)) == []


PARSERS = (
    Parser("site's forms", form_samples, ask, check_game),
    Parser("site's addresses", address_samples, ask, check_game),
)

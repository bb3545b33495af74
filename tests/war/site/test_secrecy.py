"""Two games that differ only in others' secrets give a link the very same answers, byte for byte."""

import os
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest

from tests.war.printing.test_person_secrecy import outcome_for_person, own_world, with_others_secrets
from tests.war.printing.test_secrecy import on_the_table, outcome_for, with_other_secrets
from tests.war.random_deeds import FREE
from tests.war.random_worlds import random_cards
from tests.war.site.phones import ServedCampaign
from tests.war.site.test_guards import REQUESTS
from voevoda.maps.model.geometry import MapGeometry
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.belongings import belongings_of
from voevoda.war.rules.orders.writer import write_card
from voevoda.war.rules.turn.resolve import resolve
from voevoda.war.site import desks

WORLDS = int(os.environ.get("VOEVODA_EXAMPLES", "12"))


@contextmanager
def served(path, game, cards):
    """Serve a game after one turn with these cards."""
    with Campaign.create(path, game, MapGeometry()) as campaign:
        campaign.record([CardEntered(write_card(card), card) for card in cards])
        campaign.commit(backed_up=False)
    with ServedCampaign(path) as site:
        yield site
    assert site.troubles == []


def answers_to(phone, games, own_units, seed):
    """Return all that a link is told, as it tries every route and every code that either game has."""
    units = sorted({code for game in games for code in game.state.units} | {"Q99"})
    serials = sorted({serial for game in games for serial in game.state.cards})
    lines = [f"{code}: wait" for code in units] + ["A", "L", "Secret", "@blue: #A00"]
    lines += [f"@red: #{serial} " for serial in serials]
    for unit in own_units[:2]:
        lines += [f"{unit}: ", *(f"{unit}: load {code}" for code in units), *(f"{unit}: #{code}" for code in serials)]
    orders = [write_card(card) for card in random_cards(Random(seed), games[0]) if card.head in own_units]
    answers = {}
    for line in (*lines, *orders):
        answers["check", line] = phone.post("/check", line=line)
    for line in (*orders, *lines[: len(units)]):
        answers["send", line] = phone.send(line, turn=2)
    for path in ("/report/1", "/map?turn=0", "/map?turn=1", *(f"/card?unit={code}" for code in units)):
        answers[path] = phone.get(path)
    for path, fields, _roles in REQUESTS.values():
        answers[path, bool(fields)] = phone.get(path) if fields is None else phone.post(path, **fields | {"turn": 2})
    return {key: answer._replace(headers=answer.headers | {"Date": ""}) for key, answer in answers.items()}


def do_secret_things(site, seed, is_others):
    """Hand in the others' cards for the turn to come, and have Blue get a unit since the commit."""
    campaign = site.campaign
    cards = [card for card in random_cards(Random(seed), campaign.game) if is_others(card, campaign.game)]
    campaign.record([CardEntered(write_card(card), card, note="a secret note") for card in cards])
    campaign.do_deeds(deeds.PlaceUnit("Q99", "blue", "army", 1, campaign.game.board.counties[0], **FREE))


def readers_of(seed):
    """Yield each reader to whom two first turns look the same, with those turns' games and cards."""
    dice, game, cards = own_world(seed, secrets="owner")
    turn = resolve(game, cards)
    other, other_cards = with_other_secrets(dice, with_others_secrets(dice, game, "blue"), cards)
    other_turn = resolve(other, other_cards)
    pair = ((game, cards), (other, other_cards))
    if outcome_for(turn, "red") == outcome_for(other_turn, "red"):
        yield ("faction", "red"), pair
    if on_the_table(turn.after) == on_the_table(other_turn.after):
        yield ("public", ""), pair
    other = with_others_secrets(dice, game, "red", spared="red-1")
    if outcome_for_person(turn, "red-1") == outcome_for_person(resolve(other, cards), "red-1"):
        yield ("person", "red-1"), ((game, cards), (other, cards))


def comparisons(folder, worlds):
    """Yield the seed, the role, the request, and its answers in the two games."""
    for seed in range(worlds):
        for (role, key), pair in readers_of(seed):
            with (
                served(folder / f"{seed}{role}1", *pair[0]) as first,
                served(folder / f"{seed}{role}2", *pair[1]) as second,
            ):
                games = [site.campaign.game for site in (first, second)]
                units = games[0].state.units
                own_units = [code for code in units if role == "faction" and units[code].faction == "red"]
                if role == "person":
                    own_units = belongings_of(games[0], key).units

                def is_others(card, game, own_units=own_units):
                    return card.head not in own_units and (game.faction_of(card.head) != "red" or not card.is_form)

                do_secret_things(second, seed, is_others)
                answers = [answers_to(site.phone(role, key), games, own_units, seed) for site in (first, second)]
            for request in answers[0]:
                yield seed, role, request, answers[0][request], answers[1][request]


def test_no_secret_changes_any_answer(tmp_path):
    compared = Counter(faction=0, person=0, public=0, warnings=0)
    for seed, role, request, first, second in comparisons(tmp_path, WORLDS):
        assert first == second, (seed, role, request)
        compared.update({role: first.status == 200, "warnings": b"is void" in first.body})
    assert min(compared.values()) >= WORLDS / 3, compared


@pytest.mark.parametrize(
    ("name", "leak"),
    [
        ("_with_others_as_last_seen", lambda _visit, report: report),
        ("person_report", lambda _game, report, person: report),
    ],
)
def test_a_planted_leak_is_found(monkeypatch, tmp_path, name, leak):
    monkeypatch.setattr(desks, name, leak)
    assert any(first != second for *_where, first, second in comparisons(tmp_path, WORLDS))

"""Campaigns that are large in one way or another."""

from itertools import combinations
from random import Random

from tests.benchmarks.common import crowded_demo, timed
from tests.realm.long_game import game_of_stewards
from tests.war.random_worlds import random_cards
from voevoda.base.language import Name
from voevoda.maps.generate.generator import GeneratorOptions, generate
from voevoda.realm.campaign.campaign import RealmCampaign
from voevoda.realm.rules.model.rules import classic_rules
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.entries import CardEntered
from voevoda.war.files.starting_kit import DEFAULT_KIT, default_seats, starting_game
from voevoda.war.rules.model import deeds
from voevoda.war.rules.model.rules import default_rules
from voevoda.war.rules.orders.writer import write_card

REALM_TURNS = 40


def long_war(path):
    """Play 204 turns of random cards. Return the time of each commit, and the file's size after every fiftieth.

    The factions are allies, and the wild one is retired, so that the units last.
    """
    crowded_demo(path, 120, to_come=1000)
    dice = Random(1)
    commit_times = []
    sizes = []
    with Campaign(path) as campaign:
        state = campaign.game.state
        tame = [key for key, faction in state.factions.items() if not faction.wild]
        campaign.do_deeds(*(deeds.Treaty(*pair, "alliance") for pair in combinations(tame, 2)))
        passengers = [unit.code for unit in state.units.values() if unit.aboard]
        campaign.do_deeds(*map(deeds.RemoveUnit, passengers), deeds.Retire("bandits"))
        for number in range(len(campaign.game.state.units), 112):  # a few are lost early on
            campaign.do_deeds(deeds.PlaceUnit(f"N{number}", "red", "army", 1, "A1"))
        while campaign.turn < 205:
            campaign.record([CardEntered(write_card(card), card) for card in random_cards(dice, campaign.game)])
            commit_times.append(timed(campaign.commit))
            if campaign.turn % 50 == 1:
                sizes.append(path.stat().st_size)
    return commit_times, sizes


def crowded_war(path):
    crowded_demo(path, 2_000)


def wide_war(path):
    """Start a campaign on a generated map of 3,200 counties."""
    editable_map = generate(GeneratorOptions(seed=1, provinces=12, counties=3_200, seas=40))
    board = editable_map.board
    game = starting_game(board, Name("Wide"), default_seats(board), DEFAULT_KIT, default_rules(), "secret")
    Campaign.create(path, game, editable_map.playable.geometry).close()


def realm(path, states):
    """Let stewards play a campaign from its first turn, since the window reads past turns. Return the planet's size."""
    with RealmCampaign.create(path, game_of_stewards(1, states, classic_rules())) as campaign:
        while campaign.turn <= REALM_TURNS and not campaign.game.world.winner:
            campaign.commit(backed_up=False)
        planet = campaign.game.board
    return f"{planet.width}×{planet.height}"

"""A seeded random walk of clicks and keys through every mode. CONTRIBUTING.md says how to make it long."""

import os
import shutil

import pytest

from tests.walk import sample_files
from tests.walk.tours import TRIAL_PAGES, Tour
from tests.walk.walker import Walker
from voevoda.map_editor.tools.toolbox import tool_entries
from voevoda.realm.campaign.demo import make_demo

LONG_WALKS = int(os.environ.get("VOEVODA_WALKS", "0"))
FIRST_SEED = int(os.environ.get("VOEVODA_WALK_SEED", "1"))
IS_HURRIED = os.environ.get("VOEVODA_WALK_HURRIED") == "1"
SEEDS = range(FIRST_SEED, FIRST_SEED + (LONG_WALKS or 2))
STEPS_A_STOP = 80 if LONG_WALKS else 8

FIRST_SCREENS = ("StartScreen", "NewMapScreen", "GuidedStartScreen", "NewGameDialog", "Manual")
WAR_WORKSPACES = ("map", "counter", "desk", "resolver", "printing", "world", "journal", "tabletop", "search")
REALM_WORKSPACES = ("map", "states", "orders", "resolve", "printing")

every_seed = pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: f"seed{seed}")
only_in_long_walks = pytest.mark.skipif(not LONG_WALKS, reason="VOEVODA_WALKS is not set")


@pytest.fixture
def walker(folder, seed, request):
    """A walker that works in Russian if the seed is odd, and otherwise in English."""
    settings = "VOEVODA_WALKS=1 " if LONG_WALKS else ""
    settings += f"VOEVODA_WALK_SEED={seed}"
    if IS_HURRIED:
        settings += " VOEVODA_WALK_HURRIED=1"
    how_to_repeat = f"To repeat it: {settings} python3 packaging/run.py test '{request.node.nodeid}'"
    language = "ru" if seed % 2 else "en"
    return Walker(folder, seed, language, is_hurried=IS_HURRIED, how_to_repeat=how_to_repeat)


@pytest.fixture
def tour(walker):
    return Tour(walker, STEPS_A_STOP)


@pytest.fixture(scope="module")
def realm_demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("realm") / "crowns.voevoda"
    make_demo(path).close()
    return path


def missed(walker, places):
    """Return those of the places in which the walker made no gesture in its own language."""
    return set(places) - {visit.place for visit in walker.visits if visit.language == walker.language}


def has_walked_with_secrets_off(walker):
    return any(visit.has_secrets_off for visit in walker.visits)


@every_seed
def test_the_first_screens_and_the_manual(walker, tour):
    with walker.walking():
        tour.first_screens()
    assert not missed(walker, FIRST_SCREENS)


@every_seed
def test_war_with_ability_cards(walker, tour):
    with walker.walking():
        tour.war(sample_files.WAR_WITH_ABILITIES)
    assert not missed(walker, [f"WarScreen {place}" for place in (*WAR_WORKSPACES, "abilities")])
    assert has_walked_with_secrets_off(walker)
    assert walker.changes[sample_files.WAR_WITH_ABILITIES] > 0


@every_seed
def test_trial_games(walker, tour):
    with walker.walking():
        tour.trial(sample_files.WAR_WITH_ABILITIES)
    assert not missed(walker, [f"TrialScreen {page}" for page in TRIAL_PAGES])


@every_seed
def test_realm(walker, tour):
    with walker.walking():
        tour.realm(sample_files.REALM)
    assert not missed(walker, [f"RealmScreen {place}" for place in REALM_WORKSPACES])
    assert has_walked_with_secrets_off(walker)
    assert walker.changes[sample_files.REALM] > 0


@every_seed
def test_a_realm_players_client(walker, tour):
    with walker.walking():
        tour.realm_client()
    assert not missed(walker, [f"ClientScreen {place}" for place in ("report", "map", "states", "orders")])


@every_seed
def test_the_map_editor(walker, tour):
    with walker.walking():
        tour.map_editor()
    assert not missed(walker, [f"EditorScreen {entry.tool_class.__name__}" for entry in tool_entries()])
    assert walker.changes["a map"] > 0


@every_seed
def test_a_table_of_its_own(walker, tour):
    with walker.walking():
        tour.table()
    assert not missed(walker, ["TableFileScreen"])
    assert walker.changes[sample_files.TABLE] > 0


@only_in_long_walks
@every_seed
def test_the_war_demo(walker, tour):
    with walker.walking():
        tour.war(sample_files.WAR)
    assert not missed(walker, [f"WarScreen {place}" for place in WAR_WORKSPACES])
    assert walker.changes[sample_files.WAR] > 0


@only_in_long_walks
@every_seed
def test_the_realm_demo(walker, tour, realm_demo):
    shutil.copy(realm_demo, walker.folder)
    with walker.walking():
        tour.realm(realm_demo.name)
    assert not missed(walker, [f"RealmScreen {place}" for place in REALM_WORKSPACES])
    assert walker.changes[realm_demo.name] > 0

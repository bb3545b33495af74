"""No internal id reaches a reader. The demos' names are all in Russian too, so there a Latin word can only be an id."""

import re

import pytest

from tests.released.recorder import unpack_fixture
from tests.war.games import hand_in_cards
from tests.war.printing.test_print_queue import correct
from voevoda.base.language import using_language
from voevoda.war.campaign.campaign import Campaign
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.campaign.wording import describe_edit
from voevoda.war.printing.print_queue import Choices, PrintQueue
from voevoda.war.rules.visibility.secrecy import master_view, turn_report
from voevoda.war.text.ability_papers import return_slip
from voevoda.war.text.content import printed_texts
from voevoda.war.text.dispute_slip import dispute_slip, units_that_played
from voevoda.war.text.names import Names
from voevoda.war.text.paper_kinds import PAPER_KINDS

pytestmark = pytest.mark.usefixtures("qapp")

# An enterprise's id is its county's code, a slash and a mark. The Russian rules quote two English verbs of a card.
AN_ID = r"@\w+|\b(?!embark\b|load\b)[a-z]{2,}|\w\d/\w+"


def hand_in_global_forms(campaign, count):
    """Play cards on global forms, whether or not they are valid there, since a void one is told of too."""
    state = campaign.game.state
    spent = [(serial, card) for serial, card in state.cards.items() if not card.spent][:count]
    lines = {card.faction: f"@{card.faction}: #{serial}" for serial, card in spent}
    hand_in_cards(campaign, "\n".join(lines.values()))


def texts_of(items):
    return [(item.kind, text) for item in items for text in printed_texts(item.content)]


def found_in(texts, pattern):
    return sorted({(kind, word) for kind, text in texts for word in re.findall(pattern, text)})


def test_no_paper_of_the_large_demo_has_an_id(tmp_path):
    with make_demo(tmp_path / "large.voevoda", LARGE_DEMO) as campaign, using_language("ru"):
        choices = Choices(languages=dict.fromkeys(campaign.game.state.factions, "ru"))
        press = PrintQueue(campaign)
        hand_in_global_forms(campaign, 12)
        campaign.commit()
        hand_in_global_forms(campaign, 12)
        items = [item for kind in PAPER_KINDS for item in press.compose_items([kind], choices)]
        texts = texts_of(items)
        for faction in campaign.game.state.factions:
            report = turn_report(campaign.played(campaign.turn - 1).turn, faction)
            slips = [dispute_slip(report, unit) for unit in units_that_played(report)]
            texts += [("slip", text) for slip in slips for text in printed_texts(slip)]

        view = master_view(campaign.game)
        form = next(card for card in campaign.draft.cards.values() if card.is_form)
        slip = return_slip(view, campaign.game.faction_of(form.head), form, 1)
        texts += [("return", text) for text in printed_texts(slip)]
        texts += [("journal", describe_edit(edit, Names(view))) for act in campaign.draft.acts for edit in act]

        press.remember_printed(press.compose_items(["short", "chronicle"], choices))
        played = next(card for card in campaign.draft_of(campaign.turn - 1).cards.values() if card.is_form)
        correct(campaign, campaign.turn - 1, f"{played.head}: #{played.actions[0].serial}, #{played.actions[0].serial}")
        corrected = press.compose_corrected(choices)
        texts += texts_of(corrected)
    assert {kind for kind, _text in texts} >= set(PAPER_KINDS)
    assert corrected
    assert found_in(texts, AN_ID) == []


@pytest.mark.parametrize("name", ["war.voevoda", "war-abilities.voevoda"])
def test_no_paper_of_a_game_with_every_kind_of_step_has_a_forms_head(tmp_path, name):
    with Campaign(unpack_fixture(name, tmp_path)) as campaign:
        press = PrintQueue(campaign)
        turns = range(1, campaign.turn)
        items = [
            item for turn in turns for kind in PAPER_KINDS for item in press.compose_items([kind], Choices(), turn=turn)
        ]
    assert items
    assert found_in(texts_of(items), r"@\w+") == []

"""Tokens and names on generated maps: nothing covers anything, and everything is seen to belong to its sector."""

from functools import cache
from itertools import combinations
from random import Random

import pytest
import shapely
from PySide6.QtCore import QLineF, QRectF

from voevoda.base.factions import COLOURS, EMBLEMS, Faction
from voevoda.base.language import Name, using_language
from voevoda.maps.generate.generator import GeneratorOptions, generate
from voevoda.maps.model.ways import way_within
from voevoda.painting.camera import Camera
from voevoda.painting.inks import DAY
from voevoda.painting.map.bare import bare_content
from voevoda.painting.map.cells import Cells
from voevoda.painting.map.content import MapStyle, Token, TokenLook
from voevoda.painting.map.labels import place_labels
from voevoda.painting.map.mesh_outlines import MeshOutlines
from voevoda.painting.map.names import ways_to_write
from voevoda.painting.map.placement import Placer
from voevoda.painting.map.province_names import place_province_names
from voevoda.painting.map.scene import Scene

FACTIONS = {f"f{number}": Faction(f"f{number}", Name(), COLOURS[number], EMBLEMS[number]) for number in range(8)}
MAPS = (
    GeneratorOptions(seed=1, provinces=3, counties=15, seas=6),
    GeneratorOptions(seed=2, provinces=8, counties=70, seas=14),
    GeneratorOptions(seed=3, provinces=4, counties=48, seas=8, pattern="hex"),
)
FRAMES = (QRectF(0, 0, 814, 655), QRectF(0, 0, 1360, 960), QRectF(0, 0, 710, 420))
each_seed = pytest.mark.parametrize("seed", range(24))


@cache
def outlines_of(options):
    return MeshOutlines(generate(options))


def random_scene(dice):
    """Return a map with up to 200 tokens, some in crowds, seen whole or closer."""
    outlines = outlines_of(dice.choice(MAPS))
    bare = bare_content(outlines.editable_map, 3)
    sectors = list(outlines.sectors)
    busy = dice.sample(sectors, 4)
    tokens = {}
    for number in range(dice.choice([20, 100, 200])):
        at = dice.choice(busy if dice.random() < 0.2 else sectors)
        look = TokenLook(f"L{number}", badge=dice.choice(["", "2"]), symbol=dice.choice(["", "", "bow"]))
        towards = (
            next(min(set(link) - {at}) for link in outlines.editable_map.links if at in link)
            if dice.random() < 0.05
            else None
        )
        tokens[look.caption] = Token(look.caption, dice.choice(list(FACTIONS)), at, look, towards)
    frame = dice.choice(FRAMES)
    camera = Camera.fitting(outlines.bounds, frame)
    if dice.random() < 0.4:
        camera = camera.zoomed(camera.scale * dice.uniform(1.2, 3), frame.center())
    style = MapStyle(letters_provinces=dice.random() < 0.3)
    return Scene(outlines, bare._replace(factions=FACTIONS, tokens=tokens), camera, frame, DAY, style=style)


def lay_out(scene):
    cells = Cells(scene)
    labels = place_labels(scene, cells)
    names = place_province_names(scene, cells, labels)
    return (
        labels,
        names,
        Placer(scene, cells, labels, names, chips=len(scene.content.tokens) % 3 > 0).place(scene.content.tokens),
    )


def sector_under(scene, point):
    return scene.outlines.sector_at(scene.camera.to_map(point))


@each_seed
def test_no_token_covers_another_or_a_label_or_is_cut_by_the_frame(seed):
    scene = random_scene(Random(seed))
    with using_language("ru"):
        labels, names, placement = lay_out(scene)
    pieces = [box for box, _look, _faction in placement.pieces(scene.content.tokens)]
    lettering = [box for label in labels for box in label.boxes] + [name.box for name in names]
    assert pieces
    assert [box for box in pieces if not scene.frame.contains(box)] == []
    assert [pair for pair in combinations(pieces, 2) if pair[0].intersects(pair[1])] == []
    assert [box for box in pieces if any(map(box.intersects, lettering))] == []


@each_seed
def test_every_token_is_in_its_sector_or_tied_to_it(seed):
    scene = random_scene(Random(seed))
    labels, _names, placement = lay_out(scene)
    label_of = {label.code: label for label in labels}
    for code, token in scene.content.tokens.items():
        anchor = scene.anchor(token.at)
        if code not in placement.tokens:
            assert not scene.frame.contains(anchor)
        elif leader := placement.leaders.get(code):
            home = label_of[token.at].box if token.at in label_of else QRectF(anchor, anchor)
            assert placement.tokens[code].contains(leader.p1())
            assert home.adjusted(-0.1, -0.1, 0.1, 0.1).contains(leader.p2())
        else:
            assert sector_under(scene, placement.tokens[code].center()) == token.at


@each_seed
def test_a_stack_holds_one_factions_tokens_of_one_sector_and_tells_only_their_number(seed):
    scene = random_scene(Random(seed))
    _labels, _names, placement = lay_out(scene)
    for stack in placement.stacks.values():
        tokens = [scene.content.tokens[code] for code in stack.codes]
        assert {(token.faction, token.at) for token in tokens} == {(stack.faction, stack.sector)}
        caption = str(len(tokens)) if stack.is_chip else f"×{len(tokens)}"
        assert stack.look == TokenLook(caption, is_stack=len(tokens) > 1)


def test_the_random_scenes_have_stacks_and_leaders_and_tokens_that_stand_alone():
    placements = [lay_out(random_scene(Random(seed)))[2] for seed in range(6)]
    assert any(placement.stacks for placement in placements)
    assert any(stack.is_chip for placement in placements for stack in placement.stacks.values())
    assert any(placement.leaders for placement in placements)
    assert any(placement.tokens.keys() - placement.stacks.keys() - placement.leaders.keys() for placement in placements)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("seed", range(6))
def test_a_name_stays_in_its_county(seed, language):
    scene = random_scene(Random(seed))
    with using_language(language):
        labels = place_labels(scene, Cells(scene))
    for label in labels:
        if label.name:
            box = label.name.box
            across = QLineF(box.left(), box.center().y(), box.right(), box.center().y())
            assert {sector_under(scene, across.pointAt(share)) for share in (0.2, 0.5, 0.8)} == {label.code}


@pytest.mark.parametrize(
    ("name", "broken"),
    [
        ("Salt Marsh", [("Salt", "Marsh")]),
        ("Ростов-на-Дону", [("Ростов-", "на-Дону")]),
        ("Камышевск", [("Камы-", "шевск")]),
        ("Сольвычегодск", [("Сольвы-", "чегодск")]),
        ("Уфа", []),
        ("Smithwick", []),
    ],
)
def test_where_a_name_may_be_broken(name, broken):
    assert list(ways_to_write(name)) == [(name,), *broken]


def test_a_way_goes_round_a_cape():
    bay = shapely.box(0, 0, 100, 100).difference(shapely.box(45, 0, 55, 80))
    way = way_within(bay, (20, 10), (80, 10), clearance=5)
    assert (way[0], way[-1]) == ((20, 10), (80, 10))
    assert bay.covers(shapely.LineString(way))
    assert shapely.LineString(way).length < 200


def test_every_fleets_arrow_stays_on_the_water():
    outlines = outlines_of(MAPS[1])
    seas = {code for code, sector in outlines.sectors.items() if sector.sea}
    links = [link for link in outlines.editable_map.mesh.borders if seas.issuperset(link)]
    assert any(outlines.sea_way(*link).elementCount() > 2 for link in links)
    for link in links:
        way = outlines.sea_way(*link)
        assert {outlines.sector_at(way.pointAtPercent(step / 40)) for step in range(41)} <= set(link)

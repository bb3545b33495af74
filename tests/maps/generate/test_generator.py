import pytest

from voevoda.base.language import fold_by_look
from voevoda.maps.analysis.checks import find_flaws
from voevoda.maps.formats.map_file import write_map_file
from voevoda.maps.generate.generator import GeneratorOptions, generate


@pytest.mark.parametrize(
    "options",
    [
        GeneratorOptions(),
        GeneratorOptions(seed=5, provinces=1, counties=1, seas=1),
        GeneratorOptions(seed=6, provinces=3, counties=12, seas=0),
        GeneratorOptions(seed=7, provinces=25, counties=150, seas=30),
        GeneratorOptions(seed=8, provinces=2, counties=16, seas=4, pattern="square"),
        GeneratorOptions(seed=9, provinces=3, counties=25, seas=0, pattern="hex", columns=5),
        GeneratorOptions(pattern="round"),
        GeneratorOptions(seed=2, provinces=0, counties=10, seas=3, pattern="round"),
        GeneratorOptions(seed=3, provinces=1, counties=1, seas=1, pattern="round"),
        GeneratorOptions(seed=4, provinces=5, counties=21, seas=7, pattern="round"),
    ],
)
def test_a_generated_map_has_what_was_asked_for_and_no_flaw(options, tmp_path):
    world = generate(options)
    seas = sum(sector.sea for sector in world.sectors.values())
    assert len(world.provinces) == options.provinces
    assert len(world.sectors) - seas == options.counties
    assert seas == options.seas
    assert [flaw.text for flaw in find_flaws(world)] == []
    names = [place.name for place in (*world.sectors.values(), *world.provinces.values())]
    assert len({name.en for name in names}) == len(names)
    assert len({name.ru for name in names}) == len(names)
    assert len({fold_by_look(code) for code in world.sectors}) == len(world.sectors)
    write_map_file(world, tmp_path / "a")
    write_map_file(generate(options), tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()

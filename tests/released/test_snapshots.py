"""Names that users' files and scripts rely on stay as they were released."""

import ast
import inspect
import json
import re
import zipfile
from pathlib import Path
from unittest import mock

import click
import pytest

import voevoda
from tests.released.recorder import run_command, unpack_fixture
from tests.released.snapshot import SNAPSHOTS, check_snapshot
from tests.released.stored_types import ROOTS, Description, describe_sql, tagged_records
from voevoda import api

# The keys of these objects are codes, names or goods, so only what is under them is listed.
KEYED_BY_DATA = {
    "units", "counties", "factions", "cards", "items", "enterprises", "states", "cities", "buildings", "forces",
    "ships", "caravans", "spies", "offers", "routes", "plots", "goods", "jobs", "stances", "accounts", "technologies",
    "improvements", "resources", "terrains", "cost", "takes", "gives",
}  # fmt: skip
MARCH = """
table = [120, 80]
units.spears = { side = "red", files = 3, ranks = 2, at = [30, 10], facing = 0, speed = 3 }
move = { unit = "spears", turns = [0, 0, 0, 0, 0, 0] }
"""


@pytest.mark.parametrize("name", ROOTS)
def test_stored_records_keep_their_tags_fields_defaults_and_values(name):
    check_snapshot(f"stored-{name}", Description(ROOTS[name]).lines)


def test_a_new_campaign_has_the_released_tables_and_views(tmp_path):
    check_snapshot("sql", describe_sql(tmp_path))


def describe_parameter(parameter, context):
    facts = parameter.to_info_dict()
    if isinstance(parameter, click.Argument):
        words = [parameter.make_metavar(context)]
    else:
        words = ["/".join([*parameter.opts, *parameter.secondary_opts])]
    words += [fact for fact in ("required", "multiple", "is_flag") if facts.get(fact)]
    if isinstance(parameter.type, click.Choice):
        words.append(f"one of {'|'.join(parameter.type.choices)}")
    if isinstance(parameter.type, click.types.IntParamType):
        words.append("integer")
    if facts["default"] is not None and facts["default"] is not False:
        words.append(f"by default {facts['default']}")
    return ", ".join(words)


def describe_command(command, context):
    yield context.command_path
    for parameter in command.get_params(context):
        yield f"{context.command_path}: {describe_parameter(parameter, context)}"
    if isinstance(command, click.Group):
        for name in sorted(command.list_commands(context)):
            child = command.get_command(context, name)
            yield from describe_command(child, click.Context(child, context, name))


def test_commands_keep_their_arguments_and_flags():
    with mock.patch.object(click.Command, "main", autospec=True, return_value=0) as click_main:
        run_command("--help")
    root = click_main.call_args.args[0]
    check_snapshot(
        "commands", describe_command(root, click.Context(root, info_name="voevoda", **root.context_settings))
    )


def key_paths(value, path):
    """Yield the path of every key in a JSON value. A step's keys are listed under its kind."""
    if isinstance(value, list):
        for item in value:
            kind = item.get("step", "") if isinstance(item, dict) else ""
            yield from key_paths(item, f"{path}[{kind}]")
    elif isinstance(value, dict):
        is_keyed_by_data = path.rpartition(".")[2] in KEYED_BY_DATA
        for key, item in value.items():
            inner = f"{path}.*" if is_keyed_by_data else f"{path}.{key}"
            yield inner
            yield from key_paths(item, inner)


def json_of(*arguments):
    outcome = run_command(*arguments, "--json")
    assert outcome.status == 0, outcome.errors
    return json.loads(outcome.output)


def keys_of_every_turn(game):
    """Take a campaign back turn by turn, and return the keys of all that `show` and `resolve` print on the way."""
    paths = set()
    while True:
        paths.update(key_paths(json_of("show", game), "show"))
        paths.update(key_paths(json_of("resolve", game), "resolve"))
        if run_command("undo", game).status:
            return paths


def test_wars_json_keeps_its_keys(tmp_path):
    paths = set()
    for name in ("war.voevoda", "war-abilities.voevoda"):
        paths |= keys_of_every_turn(unpack_fixture(name, tmp_path))
    march = tmp_path / "march.toml"
    march.write_text(MARCH)
    paths.update(key_paths(json_of("march", march), "march"))
    trial = json_of("simulate", tmp_path / "war.voevoda", "--games", 1, "--turns", 1)
    paths.update(key_paths(trial, "simulate"))
    check_snapshot("json-war", sorted(paths))


def test_realms_json_keeps_its_keys(tmp_path):
    game = unpack_fixture("realm.voevoda", tmp_path)
    paths = set()
    for turn in (0, 6):
        run_command("report", game, "--out", tmp_path / str(turn), "--format", "zip", "--turn", turn)
        with zipfile.ZipFile(tmp_path / str(turn) / "1.zip") as archive:
            paths.update(key_paths(json.loads(archive.read("report.json")), "report"))
    check_snapshot("json-realm", sorted(paths | keys_of_every_turn(game)))


def test_every_kind_of_step_keeps_its_keys():
    """This covers the kinds that no fixture has, since a step's JSON is made from its fields."""
    lines = []
    for rule_set in ("war", "realm"):
        for tag, record in sorted(tagged_records(ROOTS[rule_set]["turns.steps"]).items()):
            # War prints the stored names, and Realm the names of the attributes.
            keys = [field.encode_name if rule_set == "war" else field.name for field in record.fields]
            lines.append(f"{rule_set} {tag}: {' '.join(sorted(set(keys) - {'changes'}))}")
    check_snapshot("json-steps", lines)


def describe_member(name, member):
    if isinstance(member, property):
        return f"{name} is a property"
    return re.sub(r"\b(typing|os)\.", "", f"{name}{inspect.signature(member)}")


def test_the_python_api_keeps_its_names_and_signatures():
    lines = [f"__all__ = {sorted(api.__all__)}"]
    for name, member in inspect.getmembers(api.Campaign):
        if not name.startswith("_") or name in ("__init__", "__enter__"):
            lines.append(describe_member(f"Campaign.{name}", member))
    lines.append(f"Campaign has __exit__: {hasattr(api.Campaign, '__exit__')}")
    lines.append(f"RefusalError is an Exception: {issubclass(api.RefusalError, Exception)}")
    lines.append(f"RefusalError('a', 'b').problems = {api.RefusalError('a', 'b').problems}")
    check_snapshot("api", lines)


def test_the_words_in_stored_steps_are_still_in_the_source():
    """Causes, rule ids and the tables of a change are plain strings, so no type lists them."""
    strings = set()
    for path in Path(voevoda.__file__).parent.rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        strings.update(node.value for node in nodes if isinstance(node, ast.Constant))
    lost = []
    for line in (SNAPSHOTS / "stored-words.txt").read_text(encoding="utf-8").splitlines():
        word = line.split()[-1]
        without_rule_set = word.split(".", 1)[-1]
        if word not in strings and without_rule_set not in strings:
            lost.append(line)
    assert not lost, "Released campaigns hold these words, so the program must go on knowing them. Bring them back."

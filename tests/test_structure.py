"""What import-linter's contracts do not say about the source."""

import ast
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

SOURCE = Path(__file__).parent.parent / "app"


def module_name(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


def import_graph():
    """Return every import between the program's modules, even one inside a function or for type checking only."""
    paths = {module_name(path): path for path in SOURCE.rglob("*.py")}
    graph = nx.DiGraph()
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module in paths:
                for alias in node.names:
                    submodule = f"{node.module}.{alias.name}"
                    graph.add_edge(name, submodule if submodule in paths else node.module)
    return graph


def test_no_modules_import_each_other_in_a_circle():
    graph = import_graph()
    assert graph.number_of_edges() > 1000
    circles = [sorted(modules) for modules in nx.strongly_connected_components(graph) if len(modules) > 1]
    assert circles == []


@pytest.mark.parametrize(
    "module",
    [
        "voevoda.map_editor.controller",
        "voevoda.tabletop.ui.standalone",
        "voevoda.ui.map.view",
        "voevoda.realm.ui.screen",
    ],
)
def test_it_loads_nothing_of_war(module):
    script = f"import sys, {module}; print(*(name for name in sys.modules if name.startswith('voevoda.war')))"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=SOURCE, capture_output=True, text=True, check=True)
    assert loaded.stdout.split() == []

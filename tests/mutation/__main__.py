"""Makes small changes (mutants) in War's rules with mutmut, and prints those that no quick test notices.

    python3 packaging/run.py mutate                       every mutant
    python3 packaging/run.py mutate battle turn.ships     those of some packages or modules of the rules

The work is done in a copy, build/mutation. The settings are under [tool.mutmut] in pyproject.toml.
"""

import ast
import os
import shutil
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COPY = ROOT / "build" / "mutation"
RULES = "voevoda.war.rules"
VARIABLES = {
    "PYTHONPATH": "",  # The tests must import the mutated package, and not the checkout's.
    "PYTHONHASHSEED": "0",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "VOEVODA_EXAMPLES": os.environ.get("VOEVODA_EXAMPLES", "5"),
}


def make_copy():
    """Copy what the tests need. The package goes into src, since that is where mutmut looks for it."""
    shutil.rmtree(COPY, ignore_errors=True)
    no_caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "app", COPY / "src", ignore=no_caches)
    for folder in ("docs", "maps", "resources", "tests"):
        shutil.copytree(ROOT / folder, COPY / folder, ignore=no_caches)
    shutil.copy(ROOT / "pyproject.toml", COPY)
    for path in COPY.joinpath("src", *RULES.split(".")).rglob("*.py"):
        path.write_text(without_decorators(path.read_text(encoding="utf-8")), encoding="utf-8")


def without_decorators(source):
    """Return source with `@property` above `def f` turned into `f = property(f)` below it, and so for the others.

    mutmut skips a decorated function, unless it is a class method.
    """
    lines = source.splitlines()
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    for function in sorted(functions, key=lambda function: function.lineno, reverse=True):
        decorators = [ast.unparse(decorator) for decorator in function.decorator_list]
        if decorators in ([], ["classmethod"]):
            continue
        indent = " " * function.col_offset
        calls = [f"{indent}{function.name} = {decorator}({function.name})" for decorator in reversed(decorators)]
        lines[function.end_lineno : function.end_lineno] = calls
        del lines[function.decorator_list[0].lineno - 1 : function.lineno - 1]
    return "\n".join(lines) + "\n"


def mutmut(*words, capture=False):
    """Run one of mutmut's commands in the copy. Return what it prints, if that is captured."""
    command = [Path(sys.executable).with_name("mutmut"), *words]
    output = subprocess.PIPE if capture else None
    done = subprocess.run(command, cwd=COPY, env=os.environ | VARIABLES, stdout=output, encoding="utf-8")
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def print_survivors(patterns):
    """Print the change of each mutant that passed the tests, or that no test reaches."""
    for line in mutmut("results", capture=True).splitlines():
        name, _, status = line.strip().partition(": ")
        if status in ("survived", "no tests") and any(fnmatch(name, pattern) for pattern in patterns):
            mutmut("show", name)


def main(parts):
    """Try the mutants of these parts of the rules, or of all the rules."""
    patterns = [f"{RULES}.{part}*" for part in parts or [""]]
    make_copy()
    mutmut("run", *patterns)
    print_survivors(patterns)


if __name__ == "__main__":
    main(sys.argv[1:])

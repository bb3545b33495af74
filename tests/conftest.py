import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from voevoda.base import garbage
from voevoda.base.language import using_language
from voevoda.documents.output import show_offscreen_qt_the_fonts
from voevoda.shell.application import QT_ARGUMENTS
from voevoda.ui.scale import use_scale
from voevoda.war.campaign.demo import make_demo

pytest_plugins = ["tests.window_fixtures", "tests.mail.servers"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
show_offscreen_qt_the_fonts()
os.environ["LANGUAGE"] = "en"
os.environ["VOEVODA_DEBUG"] = "1"
# No test sees the developer's keyring. So the random walk, too, can never reach a mail server.
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("VOEVODA_EXAMPLES", "150")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp_args():
    return QT_ARGUMENTS


@pytest.fixture(autouse=True, scope="session")
def _one_application(qapp):
    """A command that prints would otherwise make an application with no widgets, and spoil the tests of the window."""


@pytest.fixture(autouse=True)
def _own_surroundings(tmp_path, monkeypatch):
    """No test sees the developer's settings, or another test's language or scale."""
    monkeypatch.setenv("VOEVODA_HOME", str(tmp_path / "home"))
    with using_language("en"):
        yield
    use_scale(100)


@pytest.fixture(autouse=True, scope="module")
def _free_closed_windows():
    """A window frees old garbage when the master turns to another program, which never happens in a test."""
    yield
    if gc.get_freeze_count():
        garbage.collect_everything()


@pytest.fixture
def demo(tmp_path):
    with make_demo(tmp_path / "demo.voevoda") as campaign:
        yield campaign

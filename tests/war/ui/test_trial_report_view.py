"""A trial's report in the window."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextDocument

from tests.war.trial_results import quiet_result, with_leads
from voevoda.maps.model.geometry import MapGeometry
from voevoda.ui.scale import use_scale
from voevoda.ui.tasks import Task, stop_tasks
from voevoda.ui.theme import DARK
from voevoda.war.printing.trial_report import TrialShown
from voevoda.war.ui.trials.report_view import TrialReportView


@pytest.fixture
def view(qtbot):
    view = TrialReportView(DARK)
    qtbot.addWidget(view, before_close_func=stop_tasks)
    view.resize(900, 600)
    view.show()
    return view


def finish_drawing(view):
    view.findChild(Task).wait(None)


def show(view, *results):
    view.show_report(*(TrialShown(result, MapGeometry()) for result in results))
    finish_drawing(view)


def first_picture(view):
    name = re.search(r'src="(picture:[^"]+)"', view.toHtml())[1]
    return view.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(name))


def test_a_findings_link_chooses_its_game(view, qtbot):
    show(view, with_leads(quiet_result(), red=55, blue=15, green=15, gold=15))
    link = view.document().find("See such a game")
    link.setPosition(link.selectionStart())
    with qtbot.waitSignal(view.game_chosen) as chosen:
        qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.cursorRect(link).center() + QPoint(5, 0))
    assert chosen.args == [7]


def test_a_new_report_replaces_the_old_from_the_top(view):
    show(view, quiet_result())
    view.verticalScrollBar().setValue(500)
    show(view, quiet_result(seed=2), quiet_result())
    assert "seed of chance: 1 → 2" in view.toPlainText()
    assert view.verticalScrollBar().value() == 0


@pytest.mark.parametrize("percent", [100, 200])
def test_the_charts_follow_the_views_width(view, percent):
    use_scale(percent)
    show(view, quiet_result())
    view.resize(700, 600)
    finish_drawing(view)
    assert 600 < first_picture(view).width() < view.viewport().width()
    assert view.horizontalScrollBar().maximum() == 0

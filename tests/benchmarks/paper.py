"""From the open campaign to the bytes of a PDF, with nothing kept from the run before."""

from tests.benchmarks.common import timed
from voevoda.painting.map.mesh_outlines import outlines_from
from voevoda.war.campaign.demo import make_demo
from voevoda.war.printing.delivery import write_pdf
from voevoda.war.printing.print_queue import Choices, Press
from voevoda.war.text.paper_kinds import APART, KINDS


def _print(campaign, kinds, choices, path):
    write_pdf(Press(campaign).items(kinds, choices), choices, outlines_from(campaign.chart), path)


def measure(folder):
    with make_demo(folder / "paper.voevoda") as campaign:
        campaign.commit()
        everything = [kind for kind in KINDS if kind not in APART]
        for name, kinds, choices in (
            ("the demo's cycle as a PDF, mono", Choices().cycle, Choices()),
            ("the demo's cycle as a PDF, in colour", Choices().cycle, Choices(mono=False)),
            ("the demo's papers of all 13 kinds as a PDF, mono", everything, Choices()),
        ):
            yield name, [timed(_print, campaign, kinds, choices, folder / "cycle.pdf") for _ in range(7)]

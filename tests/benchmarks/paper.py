"""From the open campaign to the bytes of a PDF, with nothing kept from the run before."""

from tests.benchmarks.common import timed
from voevoda.painting.map.mesh_outlines import cached_outlines
from voevoda.war.campaign.demo import make_demo
from voevoda.war.printing.delivery import write_pdf
from voevoda.war.printing.print_queue import Choices, PrintQueue
from voevoda.war.text.paper_kinds import NEVER_IN_CYCLE, PAPER_KINDS


def _print(campaign, kinds, choices, path):
    write_pdf(PrintQueue(campaign).compose_items(kinds, choices), choices, cached_outlines(campaign.geometry), path)


def measure(folder):
    with make_demo(folder / "paper.voevoda") as campaign:
        campaign.commit()
        everything = [kind for kind in PAPER_KINDS if kind not in NEVER_IN_CYCLE]
        for name, kinds, choices in (
            ("the demo's cycle as a PDF, mono", Choices().cycle, Choices()),
            ("the demo's cycle as a PDF, in colour", Choices().cycle, Choices(mono=False)),
            ("the demo's papers of all 13 kinds as a PDF, mono", everything, Choices()),
        ):
            yield name, [timed(_print, campaign, kinds, choices, folder / "cycle.pdf") for _ in range(7)]

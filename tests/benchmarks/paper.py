"""From the open campaign to the bytes of a PDF, with nothing kept from the run before."""

from tests.benchmarks.common import timed
from voevoda.painting.map.mesh_outlines import cached_outlines
from voevoda.war.campaign.demo import LARGE_DEMO, make_demo
from voevoda.war.printing.delivery import booklets_of, write_pdf
from voevoda.war.printing.print_queue import Choices, PrintQueue
from voevoda.war.text.paper_kinds import NEVER_IN_CYCLE, PAPER_KINDS


def _print(campaign, kinds, choices, path):
    write_pdf(PrintQueue(campaign).compose_items(kinds, choices), choices, cached_outlines(campaign.geometry), path)


def _lay_out(campaign, kinds, choices):
    booklets_of(PrintQueue(campaign).compose_items(kinds, choices), choices, cached_outlines(campaign.geometry))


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
    with make_demo(folder / "large-paper.voevoda", LARGE_DEMO) as campaign:
        cycle = Choices().cycle
        yield "the large demo's cycle, laid out", [timed(_lay_out, campaign, cycle, Choices()) for _ in range(7)]
        pdf = folder / "cycle.pdf"
        yield (
            "the large demo's cycle as a PDF, mono",
            [timed(_print, campaign, cycle, Choices(), pdf) for _ in range(7)],
        )

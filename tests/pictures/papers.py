"""The pictures of printed pages."""

from tests.pictures.studio import side_by_side
from tests.released.recorder import run_command
from tests.war.printing.common import page_pictures


def pages(studio, campaign, *options, scale):
    """Print some papers in black and white, and return a picture of each page."""
    pdf = studio.folder / "printed.pdf"
    outcome = run_command("--lang", studio.language, "print", campaign, "--mono", "--out", pdf, *options)
    assert outcome.status == 0, outcome.errors
    return page_pictures(pdf.read_bytes(), scale)


def _first_pages(studio, kinds, *options, scale):
    campaign = studio.demo_file(committed=True)
    return [pages(studio, campaign, f"--what={kind}", *options, scale=scale)[0] for kind in kinds]


def reports(studio):
    campaign = studio.demo_file(committed=True)
    short = pages(studio, campaign, "--what=short", "--faction=red", scale=1.1)
    packet = pages(studio, campaign, "--what=packet", "--faction=red", scale=1.1)
    return side_by_side([short[0], *packet[:2]])


def cards(studio):
    kinds = ("orders", "reusable", "blank", "forms", "operations")
    return side_by_side(_first_pages(studio, kinds, "--faction=red", scale=0.74))


def public(studio):
    kinds = ("checklist", "map", "poster", "tokens", "chronicle", "rules")
    return side_by_side(_first_pages(studio, kinds, scale=0.87), across=3)


def other(studio):
    campaign = studio.demo_file(committed=True)
    choices = (["--slip=L2"], ["--what=master"], ["--what=people", "--faction=red"])
    return side_by_side([pages(studio, campaign, *options, scale=1.1)[0] for options in choices])

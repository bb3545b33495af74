"""The jobs that are printed, and what must come out of each."""

from typing import NamedTuple
from unittest.mock import patch

from pypdf import PdfReader

from tests.master import Master
from tests.spooler.dialog import answer_next_dialog
from tests.spooler.pages import is_clear_of_the_edge, is_true_to_size, narrowest_margin, page_numbers, pictures_of
from voevoda.documents.output import as_pdf
from voevoda.realm.campaign.demo import make_demo as make_realm_demo
from voevoda.tabletop.files.table_file import TableFile
from voevoda.ui import printer
from voevoda.war.campaign.demo import make_demo
from voevoda.war.ui.printing import paper_sender


class Printed(NamedTuple):
    pages: list  # a picture of each
    numbers: list[int]  # which page of the whole job each of them is
    originals: list  # a picture of each page of the whole job, as Save as PDF makes it
    readers: list[str]  # of each of those
    is_two_sided: bool  # whether the printer was told to turn the sheets

    @property
    def all_numbers(self):
        return list(range(1, len(self.originals) + 1))

    @property
    def has_shared_sheet(self):
        readers = [self.readers[number - 1] for number in self.numbers]
        return self.is_two_sided and any(
            front != back for front, back in zip(readers[::2], readers[1::2], strict=False)
        )


class Jobs:
    """Prints one job after another, and says of each fact whether it holds."""

    def __init__(self, spooler, folder):
        self._spooler = spooler
        self._folder = folder
        self._failures = 0
        self._master = Master()
        self._start_printing = None

    def print_all(self):
        """Return how many facts did not hold."""
        self._open_war()
        self._check_sides_and_margins()
        self._check_copies()
        self._check_ranges()
        self._check_several_to_a_side()
        self._check_roll()
        self._check_realm()
        self._check_table()
        self._check_manual()
        self._master.close()
        return self._failures

    def _expect(self, fact, holds):
        print(f"  {'ok    ' if holds else 'FAILED'} {fact}", flush=True)
        self._failures += not holds

    def _spool(self, name, **choices):
        """Print with these choices in the dialog, and return the PDF that came out, if any did."""
        print(name, flush=True)
        answer_next_dialog(**choices)
        self._start_printing()
        self._master.settle()
        path = self._folder / f"{name}.pdf"
        if not self._spooler.take_job(path):
            return None
        for number, picture in enumerate(pictures_of(path), start=1):
            picture.save(self._folder / f"{name}-{number:02}.png")
        return path

    def _print(self, name, **choices):
        """Print booklets, and check what must hold for every job."""
        with (
            patch.object(printer, "send_to_printer", wraps=printer.send_to_printer) as sending,
            patch.object(paper_sender, "send_to_printer", sending),
        ):
            path = self._spool(name, **choices)
        _printer, booklets = sending.call_args.args
        duplex = sending.call_args.kwargs["duplex"]
        originals = pictures_of(as_pdf(booklets, **sending.call_args.kwargs))
        readers = [booklet.heading.whose for booklet in booklets for _side in booklet.sides(duplex=duplex)]
        pages = pictures_of(path)
        is_two_sided = PdfReader(path).metadata.subject == "two-sided"
        job = Printed(pages, page_numbers(pages, originals), originals, readers, is_two_sided)
        self._expect("no sheet has two readers", not job.has_shared_sheet)
        self._expect_clear_edges(pages)
        return job

    def _expect_clear_edges(self, pages):
        margin = min(map(narrowest_margin, pages)) * 25.4 / 72
        self._expect(f"the ink is {margin:.1f} mm from the edge", all(map(is_clear_of_the_edge, pages)))

    def _expect_whole(self, job):
        self._expect(f"all {len(job.originals)} pages come in order", job.numbers == job.all_numbers)
        self._expect("each is true to size", all(map(is_true_to_size, job.pages, job.originals)))

    def _expect_pages(self, job, numbers):
        self._expect(f"the pages are {numbers}", job.numbers == numbers)

    def _open(self, path):
        self._master.window.open_file(path)
        self._master.window.activateWindow()
        self._master.settle()

    def _open_war(self):
        with make_demo(self._folder / "war.voevoda") as campaign:
            campaign.commit()
        self._open(campaign.path)
        self._master.press("Ctrl+5")
        self._start_printing = lambda: self._master.push("Print:")

    def _check_sides_and_margins(self):
        job = self._print("one-sided")
        self._expect_whole(job)
        self._expect("the printer does not turn the sheets", not job.is_two_sided)

        job = self._print("two-sided", two_sided=True)
        self._expect_whole(job)
        self._expect("the printer turns the sheets", job.is_two_sided)

        self._expect_whole(self._print("printer-that-turns-sheets-unasked", printer="thrifty"))
        self._expect_whole(self._print("letter", properties={"paper": "US Letter"}))
        job = self._print("a5", from_to=(1, 2), properties={"paper": "A5"})
        self._expect("the sheet is smaller", job.pages[0].width < 0.8 * job.originals[0].width)

    def _check_copies(self):
        self._expect_pages(self._print("copies", copies=2, from_to=(1, 3)), [1, 2, 3, 1, 2, 3])
        self._expect_pages(self._print("copies-uncollated", copies=2, collate=False, from_to=(1, 2)), [1, 1, 2, 2])
        job = self._print("copies-two-sided", copies=2, collate=False, two_sided=True, from_to=(1, 6))
        self._expect("each page comes twice", sorted(job.numbers) == sorted(2 * [1, 2, 3, 4, 5, 6]))

    def _check_ranges(self):
        self._expect_pages(self._print("range", pages="2-3,6"), [2, 3, 6])
        self._expect_pages(self._print("range-reversed", from_to=(2, 4), reverse=True), [4, 3, 2])
        self._expect_pages(self._print("range-two-sided", from_to=(4, 5), two_sided=True), [3, 4, 5, 6])
        self._expect_pages(self._print("ranges-two-sided", pages="1,8-9", two_sided=True), [1, 2, 7, 8, 9, 10])
        job = self._print("odd-pages", page_set="odd", two_sided=True)
        self._expect("the fronts come alone", job.numbers == job.all_numbers[::2])

    def _check_several_to_a_side(self):
        path = self._spool("two-to-a-side", properties={"pages_to_a_side": 2})
        self._expect("nothing is printed", path is None)
        self._expect("the master is told why", "must not share a sheet" in self._master.text())

    def _check_roll(self):
        print("roll", flush=True)
        panel = self._master.screen.printing
        self._master.choose(panel.paper_size, "58 mm roll")
        originals = pictures_of(as_pdf(panel.proofs.booklets))
        answer_next_dialog()
        self._start_printing()
        self._master.settle()
        pages = [page for path in self._spooler.take_jobs(self._folder / "roll") for page in pictures_of(path)]
        self._expect(f"all {len(originals)} pieces come", len(pages) == len(originals))
        pairs = list(zip(pages, originals, strict=False))
        self._expect("each has its own length", all(abs(page.height - sent.height) <= 2 for page, sent in pairs))
        self._expect("each is true to size", all(is_true_to_size(page, sent) for page, sent in pairs))

    def _check_realm(self):
        make_realm_demo(self._folder / "realm.voevoda").close()
        self._open(self._folder / "realm.voevoda")
        self._master.press("Ctrl+5")
        self._start_printing = lambda: self._master.push("Print…")
        self._expect_whole(self._print("realm", printer="thrifty"))

    def _check_table(self):
        self._open(TableFile.create(self._folder / "field.table").path)
        self._start_printing = lambda: self._master.push("Print")
        self._expect_whole(self._print("table"))

    def _check_manual(self):
        self._master.window.show_manual("table")
        self._start_printing = lambda: self._master.push("Print this page")
        pages = pictures_of(self._spool("manual", copies=2))
        self._expect("the sheet comes twice", len(pages) == 2)
        self._expect_clear_edges(pages)

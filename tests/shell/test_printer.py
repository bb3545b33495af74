"""What is asked of CUPS. `tests.spooler` checks what then comes out."""

import pytest

from voevoda.ui.cups_job import whole_sheets


@pytest.mark.parametrize(("asked", "printed"), [("1-2", "1-2"), ("4-5", "3-6"), ("7", "7-8"), ("2,8-9", "1-2,7-10")])
def test_a_two_sided_range_grows_to_whole_sheets(asked, printed):
    assert whole_sheets(asked) == printed

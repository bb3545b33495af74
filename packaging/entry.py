"""What the ready-made program runs."""

import multiprocessing
import os
import sys

from voevoda.cli import main

# A trial's workers are copies of this program, and go no further than this line.
multiprocessing.freeze_support()

# PyInstaller points this at the folder, which would hand our libraries to a browser or viewer that Qt starts.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = original

main()

"""Makes an open campaign's file vanish, as it does when a USB stick is pulled out."""

from voevoda.storage import store


def make_vanish(path, monkeypatch):
    """Delete the file. Windows does not allow that while it is open, so there it is only hidden from the program."""
    try:
        path.unlink()
    except PermissionError:
        place_of = store._place_of
        monkeypatch.setattr(store, "_place_of", lambda other: None if other == path.resolve() else place_of(other))

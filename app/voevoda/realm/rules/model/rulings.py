"""The master's word on what chance or a letter would have decided. These records are the file format."""

from typing import Literal

from msgspec import Struct

Winner = Literal["attacker", "defender", "nobody"]


class _Ruling(Struct, frozen=True, kw_only=True, tag_field="ruling", omit_defaults=True):
    reason: str = ""


class OnBattle(_Ruling, frozen=True, tag="battle"):
    """The outcome of a battle. It holds for as long as the same fighters meet there."""

    force: str  # that attacks
    at: tuple[int, int]
    fighters: tuple[str, ...]
    winner: Winner
    left: tuple[int, ...]  # of each fighter's strength

    @property
    def subject(self) -> object:
        """What the ruling is about. Of two rulings with one subject, the later stands."""
        return self.force, self.at


class OnMission(_Ruling, frozen=True, tag="mission"):
    """The outcome of a spy's mission in a city."""

    spy: str
    city: str
    success: bool
    detected: bool

    @property
    def subject(self) -> object:
        """What the ruling is about. Of two rulings with one subject, the later stands."""
        return self.spy


class OnCommand(_Ruling, frozen=True, tag="command"):
    """A command in a state's letter is struck out."""

    state: str
    text: str

    @property
    def subject(self) -> object:
        """What the ruling is about. Of two rulings with one subject, the later stands."""
        return self.state, self.text


Ruling = OnBattle | OnMission | OnCommand

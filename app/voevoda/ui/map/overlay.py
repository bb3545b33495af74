"""What a workspace lays over the map to point things out."""

from typing import NamedTuple

from voevoda.maps.model.board import Place
from voevoda.painting.map.content import Arrow
from voevoda.painting.map.marks import Marks


class Overlay(NamedTuple):
    arrows: tuple[Arrow, ...] = ()
    faint_arrows: tuple[Arrow, ...] = ()  # under the labels; they are painted once and kept, so they may be many
    lit: tuple[str, ...] = ()  # sectors
    ringed: tuple[str, ...] = ()  # tokens
    battles: tuple[Place, ...] = ()
    marks: Marks = Marks()

"""What the command line and the window need to know of a rule set. `shell/rulesets.py` lists the rule sets."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

if TYPE_CHECKING:
    from voevoda.base.toml_file import TomlFile
    from voevoda.storage.campaign import OpenCampaign
    from voevoda.ui.campaign.screen import BaseScreen
    from voevoda.ui.campaign.session import OpenSession
    from voevoda.ui.host import Host
    from voevoda.ui.menu_items import MenuItem, MenuName

CampaignT = TypeVar("CampaignT", bound="OpenCampaign")


class OrdersOptions(NamedTuple):
    """The options of `voevoda orders`."""

    encoding: str | None
    skip_bad: bool
    check: bool
    replies: Path | None
    anyway: bool
    columns: tuple[str, ...] = ()  # each is HEADING=MEANING

    @property
    def are_for_mail(self) -> bool:
        """Whether any was given that makes sense only for orders that come by mail."""
        return self.check or self.replies is not None


class ReportOptions(NamedTuple):
    """The options of `voevoda report`."""

    file_format: str
    turn: int | None
    short: bool
    mono: bool
    paper: str
    people: bool = False


class Commands(Protocol):
    """The commands that every rule set carries out in its own way. A module with these functions will do."""

    def new(self, game: Path, scenario: "TomlFile") -> None: ...
    def orders(self, game: Path, files: Sequence[Path], options: OrdersOptions) -> None: ...
    def resolve(self, game: Path, *, commit: bool, as_json: bool) -> None: ...
    def show(self, game: Path, turn: int | None, *, as_json: bool) -> None: ...
    def report(self, game: Path, folder: Path, options: ReportOptions) -> None: ...


class CampaignUi(NamedTuple, Generic[CampaignT]):
    """The two classes that show a rule set's campaign in the window."""

    make_session: Callable[[CampaignT, "Host"], "OpenSession"]
    make_screen: Callable[[Any, "Host"], "BaseScreen"]  # it is given that session


class RuleSet(NamedTuple, Generic[CampaignT]):
    """How to make, open, command and show the campaigns of one rule set.

    Each function imports what it needs when it is called, so that listing the rule sets loads none of them.
    """

    name: str  # as campaign files, scenarios and `--rules` spell it
    open_campaign: Callable[[Path], CampaignT]
    # It checks the scenario, and returns a function that makes a campaign of it at a given path.
    read_scenario: Callable[["TomlFile"], Callable[[Path], CampaignT]]
    open_demo: Callable[[], CampaignT]
    load_commands: Callable[[], Commands]
    load_ui: Callable[[], CampaignUi[CampaignT]]
    # It leads the master through setting up a new campaign in the window.
    set_up_campaign: Callable[["Host"], None]
    # These are in the menus while the window shows no campaign.
    menu_items: Callable[["MenuName", "Host"], list["MenuItem"]]

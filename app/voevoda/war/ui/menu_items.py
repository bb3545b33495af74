"""What War puts in the menus even while no campaign is open."""

from functools import partial

from voevoda.base.language import _
from voevoda.ui.host import Host
from voevoda.ui.menu_items import MenuItem, MenuName
from voevoda.ui.widgets import Callback


def common_items(menu: MenuName, host: Host, open_calculator: Callback) -> list[MenuItem]:
    """Return the items that War has in a menu with or without a campaign."""
    if menu == "tools":
        forget_typing_habit = partial(host.preferences.change, keys_first=None)
        return [
            MenuItem(_("Battle calculator"), open_calculator, ("Ctrl+B",)),
            MenuItem(_("Ask again how I type codes"), forget_typing_habit, master_only=False),
        ]
    if menu == "help":
        return [
            MenuItem(_("A sheet for the table"), partial(host.show_manual, "table"), master_only=False),
            MenuItem(_("A guide for players"), partial(host.show_manual, "players"), master_only=False),
        ]
    return []


def items_without_campaign(menu: MenuName, host: Host) -> list[MenuItem]:
    """Return those items, with a battle calculator that goes by the default rules."""

    def open_calculator() -> None:
        from voevoda.war.rules.model.rules import default_rules
        from voevoda.war.ui.resolve.calculator import BattleCalculatorDialog

        BattleCalculatorDialog(default_rules(), host.theme, host.window()).show()

    return common_items(menu, host, open_calculator)

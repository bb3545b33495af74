"""The list of rule sets, and the choice among them for a file. Importing it loads neither Qt nor any rules."""

from pathlib import Path
from typing import Any

from voevoda.realm.ruleset import REALM
from voevoda.ruleset import RuleSet
from voevoda.storage.campaign import OpenCampaign
from voevoda.storage.store import Store
from voevoda.war.ruleset import WAR

RULE_SETS: dict[str, RuleSet[Any]] = {rule_set.name: rule_set for rule_set in (WAR, REALM)}


def rule_set_named(name: str) -> RuleSet[Any]:
    """Return the rule set of that name. For any other name it is War, whose readers then say what is wrong."""
    return RULE_SETS.get(name, RULE_SETS[WAR.name])


def rule_set_of(path: Path) -> RuleSet[Any]:
    """Return the rule set that a campaign file is played by."""
    return rule_set_named(Store.peek(path, "SELECT rule_set FROM campaign"))


def open_campaign(path: Path) -> OpenCampaign:
    """Open a campaign file of any rule set."""
    campaign: OpenCampaign = rule_set_of(path).open_campaign(path)
    return campaign

from voevoda.war.rules.abilities.notation.zone_text import read_zone as read_zone
from voevoda.war.rules.model.zones import LETTERS as LETTERS
from voevoda.war.rules.model.zones import LONGEST_RANGE as LONGEST_RANGE
from voevoda.war.rules.model.zones import Zone as Zone

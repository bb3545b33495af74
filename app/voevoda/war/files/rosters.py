"""The rosters of units, enterprises and operation cards."""

from voevoda.war.files.roster_deeds import Fresh as Fresh
from voevoda.war.files.roster_deeds import deeds_from as deeds_from
from voevoda.war.files.roster_deeds import removal as removal
from voevoda.war.files.roster_rows import COLUMNS as COLUMNS
from voevoda.war.files.roster_rows import Roster as Roster
from voevoda.war.files.roster_rows import Row as Row
from voevoda.war.files.roster_rows import heading as heading
from voevoda.war.files.roster_rows import rows_of as rows_of

"""A new Realm game, from a few choices or from a scenario."""

from voevoda.realm.files.game_setup import Founding as Founding
from voevoda.realm.files.game_setup import blank_applications as blank_applications
from voevoda.realm.files.game_setup import game_name as game_name
from voevoda.realm.files.game_setup import new_seed as new_seed
from voevoda.realm.files.scenario import read_founding as read_founding

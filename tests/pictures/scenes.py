"""Every picture of the manual, by the name of its file, with the function that takes it."""

from functools import partial

from tests.pictures import abilities, maps, papers, phones, realm, tabletop, ticks, war

SCENES = {
    "first-screen": war.first_screen,
    "demo-hint": war.demo_hint,
    "desk": war.desk,
    "phones": phones.dialog,
    "tick-cards": ticks.cards,
    "tick-doubt": ticks.doubt,
    "counter": war.counter,
    "resolver": war.resolver,
    "siege-1": partial(war.battle, county="M2", steps=0),
    "siege-2": partial(war.battle, county="M2", steps=2),
    "siege-3": partial(war.battle, county="M2", steps=3),
    "storm": partial(war.battle, county="E1", steps=3),
    "print": war.printing,
    "large-demo": war.large_demo,
    "trial": war.trial,
    "public-window": war.public_window,
    "paper-reports": papers.reports,
    "paper-cards": papers.cards,
    "paper-public": papers.public,
    "paper-other": papers.other,
    "ability-editor": abilities.editor,
    "ability-cards": abilities.printed_cards,
    "zones": abilities.zones,
    "import": maps.import_preview,
    "editor": maps.editor,
    "march": tabletop.march,
    "march-refused": tabletop.refused_march,
    "march-charge": tabletop.charge,
    "realm-states": realm.city,
    "realm-orders": realm.letter,
    "realm-client": realm.client,
    "realm-assault": realm.assault,
}

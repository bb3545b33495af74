"""Tries deeds in front of a player, so that a form which answers at every key cannot be used to find out a secret."""

from msgspec.structs import replace

from voevoda.base.errors import RefusalError
from voevoda.base.language import _
from voevoda.war.rules.deeds.apply_deed import DeedOutcome, apply_deed, preview_deed
from voevoda.war.rules.model.belongings import belongings_of
from voevoda.war.rules.model.deeds import Deed, FactionDeed
from voevoda.war.rules.model.people import Account
from voevoda.war.rules.model.state import Estate, Game, State

# The limits that depend on nothing but the payer's purse, the faction's technologies and the rules.
_LIMITS_THAT_A_PERSON_KNOWS = ("money", "sale", "technology")


def game_known_to(game: Game, customer: Account) -> Game:
    """Return a stand-in for the game, on which a customer's own deeds can be tried.

    The purses of other factions are empty in it. For a person who knows only their own, so is nearly all else (L4).
    """
    if game.knows_only_own(customer.person):
        return Game(game.board, game.rules, _state_known_to_owner(game, customer))
    state = game.state
    estates = dict.fromkeys(state.estates, Estate()) | {customer.faction: state.estates[customer.faction]}
    purses = {key: purse for key, purse in state.purses.items() if state.people[key].faction == customer.faction}
    return Game(game.board, game.rules, replace(state, estates=estates, purses=purses))


def _state_known_to_owner(game: Game, customer: Account) -> State:
    """Build a state by allow-list, of one person's things and the faction's technologies."""
    state = game.state
    own = belongings_of(game, customer.person)
    carriers = {state.units[code].aboard for code in own.units}
    units = {
        code: unit
        for code, unit in state.units.items()
        if code in own.units or code in carriers or unit.aboard in own.units
    }
    counties = {}
    for code, county in state.counties.items():
        enterprises = [enterprise for enterprise in county.enterprises if (code, enterprise.id) in own.enterprises]
        counties[code] = replace(county, enterprises=tuple(enterprises))
    estate = Estate(technologies=state.estates[customer.faction].technologies)
    return State(
        title=state.title,
        turn=state.turn,
        factions=state.factions,
        estates=dict.fromkeys(state.estates, Estate()) | {customer.faction: estate},
        units=units,
        counties=counties,
        cards={serial: state.cards[serial] for serial in own.cards},
        peace=state.peace,
        alliances=state.alliances,
        people=state.people,
        purses={customer.person: state.purse(customer)},
    )


def preview_on_known_game(known_game: Game, deed: FactionDeed) -> DeedOutcome:
    """Return how a deed would go on its customer's stand-in, leaving out the limits that a stand-in cannot judge."""
    if not known_game.knows_only_own(deed.person):
        return preview_deed(known_game, deed)
    if not known_game.rules.settings.has_purses:
        deed = replace(deed, at_table=True)  # the treasury that pays is a secret
    outcome = preview_deed(known_game, deed)
    limits = {key: text for key, text in outcome.exceeded_limits.items() if key in _LIMITS_THAT_A_PERSON_KNOWS}
    return outcome._replace(exceeded_limits=limits)


def refuse_without_a_cause(game: Game, deed: Deed) -> None:
    """Refuse a deed that went well on a stand-in but cannot be done in the game. Why not is a secret."""
    try:
        apply_deed(game, deed)
    except RefusalError:
        raise RefusalError(_("That cannot be done just now. Only the master's view can say why.")) from None

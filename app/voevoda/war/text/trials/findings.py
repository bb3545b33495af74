"""The few plain things that a master should learn from a trial, the most important first."""

import math
from collections.abc import Callable, Iterator

from voevoda.base.language import _, ngettext
from voevoda.war.rules.computer.wares import price_of, wares_for_sale
from voevoda.war.rules.model.goods import COINS
from voevoda.war.rules.trials.chance import strays_from
from voevoda.war.rules.trials.result import Spread, TrialResult
from voevoda.war.text.names import Names
from voevoda.war.text.trials.causes import likely_cause
from voevoda.war.text.trials.content import Finding
from voevoda.war.text.trials.wording import (
    BAND_TOP,
    MEDIAN,
    decimal,
    per_cent,
    range_text,
    short_list,
    ware_name,
)

# A share of leads is far from the fair one if it differs by either of these.
_FAR_PART = 0.5  # of the fair share
_FAR_POINTS = 0.15  # of all the games
_OFTEN = 0.25  # of the games, for a faction to be wiped out or left with no units
_USUALLY = 0.5  # of the games, for contact to come at once or never
_BLOODBATH = 0.25  # of the units, lost in one turn
_FEWEST_IN_BLOODBATH = 3
_HOARD = 5  # times the highest price
_HOARD_GROWTH = 1.5  # over the second half of a game
_ENOUGH_GAMES = 30  # to say that nothing is amiss

_MOST_OF_A_SORT = 2  # of the findings about single factions; the rest are only named
_MOST_NAMED = 6


def findings_of(result: TrialResult) -> list[Finding]:
    """Return a trial's findings. The last is always the master's workload."""
    return _Finder(result).findings()


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


class _Finder:
    """Asks one trial each question in turn."""

    def __init__(self, result: TrialResult) -> None:
        self._result = result
        self._tally = result.tally
        self._games = result.tally.games
        self._players = result.players
        self._names = Names(result.view)
        self._halfway = math.ceil(result.terms.turns / 2)

    def findings(self) -> list[Finding]:
        result = self._result
        doomed = [faction for faction in self._players if result.share_wiped_out(faction) >= _OFTEN]
        doomed.sort(key=self._turns_missed, reverse=True)
        spared = [faction for faction in self._players if faction not in doomed]
        disarmed = [faction for faction in spared if self._share_disarmed_early(faction) >= _OFTEN]
        disarmed.sort(key=self._share_disarmed_early, reverse=True)
        unfair = sorted(filter(self._leads_unfairly, self._players), key=result.share_led)
        favourites = [faction for faction in reversed(unfair) if result.share_led(faction) > self._fair_share]
        outsiders = [faction for faction in unfair if faction not in favourites and faction not in doomed]

        grave = [
            *self._first_few(favourites, self._lead, _("These lead too often as well:")),
            *self._first_few(doomed, self._doom, _("These are often wiped out as well:")),
            *self._first_few(outsiders, self._lead, _("These seldom lead either:")),
            *self._first_few(disarmed, self._disarming, _("These are left with no units as well:")),
            *self._bloodbath(),
            *self._contact(),
        ]
        lesser = [*self._no_new_armies(), *self._hoards(), *self._unvisited(), *self._never_bought(), self._workload()]
        return [*self._verdict(is_amiss=bool(grave)), *grave, *lesser]

    def _verdict(self, *, is_amiss: bool) -> Iterator[Finding]:
        if self._games < _ENOUGH_GAMES:
            yield Finding(
                _("There are too few games to tell whether the war is fair."),
                _("Play at least {games}, and take what follows as a hint.", games=_ENOUGH_GAMES),
            )
        elif not is_amiss:
            yield Finding(
                _("Nothing is amiss in the balance."),
                _("No faction is shown to lead far more or less often than its share, and none is often wiped out."),
            )

    def _first_few(self, factions: list[str], tell: Callable[[str], Finding], lead_in: str) -> list[Finding]:
        findings = [tell(faction) for faction in factions[:_MOST_OF_A_SORT]]
        if rest := factions[_MOST_OF_A_SORT:]:
            last = findings.pop()
            findings.append(last._replace(details=_joined(last.details, f"{lead_in} {self._listed(rest)}.")))
        return findings

    def _listed(self, factions: list[str]) -> str:
        return short_list([self._names.faction(faction) for faction in factions], _MOST_NAMED)

    def _uncertainty(self, share: float) -> str:
        return _("The likely range is {range}.", range=range_text(share, self._games))

    @property
    def _fair_share(self) -> float:
        return 1 / len(self._players)

    def _leads_unfairly(self, faction: str) -> bool:
        share = self._result.share_led(faction)
        is_far = abs(share - self._fair_share) >= min(_FAR_PART * self._fair_share, _FAR_POINTS)
        return is_far and strays_from(self._fair_share, share, self._games, questions=len(self._players))

    def _lead(self, faction: str) -> Finding:
        share = self._result.share_led(faction)
        name = self._names.faction(faction)
        fares_well = share > self._fair_share
        if fares_well:
            claim = _("{faction} leads in {share} of games.", faction=name, share=per_cent(share))
        elif share:
            claim = _("{faction} leads in only {share} of games.", faction=name, share=per_cent(share))
        else:
            claim = _("{faction} never leads.", faction=name)
        fair = _("A fair share would be {share}.", share=per_cent(self._fair_share))
        cause = likely_cause(self._result, faction, fares_well=fares_well)
        details = _joined(self._uncertainty(share), fair, self._margin(faction) if fares_well else "", cause)
        return Finding(claim, details, self._tally.examples.get((faction, "led")) if fares_well else None)

    def _margin(self, leader: str) -> str:
        """Say by how much a faction leads, for a sure lead may still be a slight one."""
        counties = {faction: self._result.final_counties(faction).mean() for faction in self._players}
        own = counties.pop(leader)
        return _(
            "Its counties at the end average {own}, against {next} for the best of the rest.",
            own=decimal(own),
            next=decimal(max(counties.values())),
        )

    def _no_new_armies(self) -> Iterator[Finding]:
        rules = self._result.view.rules
        if not any(rules.kinds[key].for_sale for key in rules.captors):
            yield Finding(_("No unit that takes counties is for sale."), _("Lost armies cannot be replaced."))

    def _turns_missed(self, faction: str) -> int:
        """Return how many turns a faction sits out in all the games, which weighs both how often and how early."""
        wiped_out = self._tally.factions[faction].wiped_out
        return sum(games * (self._result.terms.turns - turn + 1) for turn, games in wiped_out.items())

    def _doom(self, faction: str) -> Finding:
        wiped_out = self._tally.factions[faction].wiped_out
        name = self._names.faction(faction)
        turn = wiped_out.quantile(BAND_TOP)
        if turn == 0:
            return Finding(_("{faction} starts with no county, and no unit that could take one.", faction=name))
        share = wiped_out.up_to(turn) / self._games
        claim = _(
            "{faction} is wiped out by turn {turn} in {share} of games.",
            faction=name,
            turn=self._result.turn_number(turn),
            share=per_cent(share),
        )
        details = _joined(self._uncertainty(share), likely_cause(self._result, faction, fares_well=False))
        return Finding(claim, details, self._tally.examples.get((faction, "wiped out")))

    def _share_disarmed_early(self, faction: str) -> float:
        return self._tally.factions[faction].disarmed.up_to(self._halfway) / self._games

    def _disarming(self, faction: str) -> Finding:
        share = self._share_disarmed_early(faction)
        last_turn = max(turn for turn in self._tally.factions[faction].disarmed if turn <= self._halfway)
        claim = _(
            "{faction} is left with no units by turn {turn} in {share} of games.",
            faction=self._names.faction(faction),
            turn=self._result.turn_number(last_turn),
            share=per_cent(share),
        )
        return Finding(claim, _joined(self._uncertainty(share), likely_cause(self._result, faction, fares_well=False)))

    def _bloodbath(self) -> Iterator[Finding]:
        losses = self._tally.losses
        units = self._tally.units
        bloody = [turn for turn in self._result.played_turns if losses[turn].mean() >= _FEWEST_IN_BLOODBATH]
        tolls = {turn: losses[turn].mean() / units[turn].mean() for turn in bloody}
        bloodbaths = [turn for turn, toll in tolls.items() if toll >= _BLOODBATH]
        if not bloodbaths:
            return
        first, *later = bloodbaths
        details = _(
            "On average it kills {lost} of {units} units, which is {share}.",
            lost=decimal(losses[first].mean()),
            units=decimal(units[first].mean()),
            share=per_cent(tolls[first]),
        )
        if later:
            numbers = short_list([str(self._result.turn_number(turn)) for turn in later], _MOST_NAMED)
            details = _joined(details, _("Other bloody turns: {turns}.", turns=numbers))
        yield Finding(_("Turn {turn} is a bloodbath.", turn=self._result.turn_number(first)), details)

    def _share_without(self, contact: Spread) -> float:
        return 1 - contact.total() / self._games

    def _contact(self) -> Iterator[Finding]:
        if len(self._players) < 2:
            return
        never = self._share_without(self._tally.first_contact)
        if never >= _USUALLY:
            claim = _("The factions never clash in {share} of games.", share=per_cent(never))
            hint = _("They may be too far apart or at peace, or the games may be too short.")
            yield Finding(claim, _joined(self._uncertainty(never), hint))
            return
        at_once = self._tally.first_contact.up_to(1) / self._games
        # In a campaign that is under way, fighting in the next turn is no news.
        if at_once >= _USUALLY and self._result.view.turn == 1:
            claim = _("The factions clash in the very first turn in {share} of games.", share=per_cent(at_once))
            yield Finding(claim, _joined(self._uncertainty(at_once), _("Players will have no time to settle in.")))
        factions = self._tally.factions
        if apart := [key for key in self._players if self._share_without(factions[key].first_contact) >= _USUALLY]:
            yield Finding(
                _("Left out of the war: {factions}.", factions=self._listed(apart)),
                _("In half of the games or more, there is no battle or capture between them and other players."),
            )

    def _hoards(self) -> Iterator[Finding]:
        rules = self._result.view.rules
        dearest = max(price_of(rules, ware).get(COINS, 0) for ware in wares_for_sale(rules))
        hoards = {}
        for faction in self._players:
            money = self._tally.factions[faction].money
            at_end = money[self._result.terms.turns].quantile(MEDIAN)
            if at_end >= _HOARD * dearest and at_end > _HOARD_GROWTH * max(money[self._halfway].quantile(MEDIAN), 0):
                hoards[faction] = at_end
        if hoards:
            richest = sorted(hoards, key=hoards.__getitem__, reverse=True)
            sums = [f"{self._names.faction(faction)} — {hoards[faction]}" for faction in richest]
            yield Finding(
                _("Money piles up unspent."),
                _(
                    "Coins at the end of a usual game: {sums}. The dearest thing on sale costs {price}.",
                    sums=short_list(sums, _MOST_NAMED),
                    price=dearest,
                ),
            )

    def _unvisited(self) -> Iterator[Finding]:
        codes = self._result.unvisited_counties
        if not codes:
            return
        view = self._result.view
        claim = ngettext("Nobody ever visits {n} county.", "Nobody ever visits {n} counties.", len(codes))
        sentences = [short_list([self._names.sector(code) for code in codes], _MOST_NAMED) + "."]
        if all(view.counties[code].fort for code in codes):
            sentences.append(_("Each has a fort."))
        elif len(codes) < len(view.counties) and all(set(view.board.shores(code)) <= set(codes) for code in codes):
            sentences.append(_("No way leads there by land."))
        yield Finding(claim, _joined(*sentences))

    def _never_bought(self) -> Iterator[Finding]:
        rules = self._result.view.rules
        wares = [ware for ware in self._result.wares_on_offer if ware not in self._tally.bought]
        if not wares:
            return
        priced = [f"{ware_name(ware, self._names)} ({self._names.goods(price_of(rules, ware))})" for ware in wares]
        yield Finding(
            _("Some things are never bought."),
            _("The computer passes these over, at these prices: {wares}.", wares=short_list(priced, _MOST_NAMED)),
        )

    def _workload(self) -> Finding:
        turn = self._result.busiest_turn
        cards = self._tally.cards[turn]
        claim = ngettext(
            "Expect {n} card in turn {turn}, the busiest.",
            "Expect {n} cards in turn {turn}, the busiest.",
            cards.quantile(MEDIAN),
            turn=self._result.turn_number(turn),
        )
        most = cards.quantile(BAND_TOP)
        if most == cards.quantile(MEDIAN):
            return Finding(claim)
        return Finding(claim, _("In nine games of ten it brings no more than {most}.", most=most))

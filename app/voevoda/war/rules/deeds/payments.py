"""Moves resources into and out of purses. This is the only way in which a deed changes one (E4, E5, L2)."""

from voevoda.base.checked_fields import LARGEST_NUMBER
from voevoda.base.errors import RefusalError, excerpt
from voevoda.base.language import Name, _
from voevoda.war.rules.deeds.transaction import Transaction
from voevoda.war.rules.model.deeds import BaseFactionDeed
from voevoda.war.rules.model.facts import LedgerLine
from voevoda.war.rules.model.goods import COINS, Goods, negated, shortfall
from voevoda.war.rules.model.people import NO_NAME, Account


def purse_behind(transaction: Transaction, account: Account) -> Account:
    """Return whose purse is really used. Unless people have purses, it is their faction's."""
    return account if transaction.rules.settings.has_purses else Account(account.faction)


def check_resources(transaction: Transaction, goods: Goods) -> None:
    """Refuse a resource that the rules do not have."""
    for resource in goods:
        if resource not in transaction.rules.resources:
            raise RefusalError(_("There is no resource “{typed}”.", typed=excerpt(resource)))


def would_overdraw(transaction: Transaction, account: Account, goods: Goods) -> bool:
    """Return whether to take these goods would leave less than nothing, where no debt is possible.

    The one debt that there can be is a faction's in coins, by the master's word.
    """
    missing = shortfall(transaction.state.purse(account).goods, goods)
    return bool(missing) if account.person else bool(missing.keys() - {COINS})


def change_purse(
    transaction: Transaction,
    account: Account,
    kind: str,
    goods: Goods,
    about: str = "",
    *,
    name: Name = NO_NAME,
    at_table: bool = False,
) -> None:
    """Add goods to a purse, and a line for each resource to its ledger. What is paid at the table has only its line."""
    state = transaction.state
    at_table = at_table or not transaction.rules.settings.treasuries
    # What is free has its line too.
    for resource, count in (goods or {COINS: 0}).items():
        amount, in_real_coins = (0, count) if at_table else (count, 0)
        transaction.ledgers[account].append(LedgerLine(state.turn, kind, amount, about, in_real_coins, resource, name))
    purse = state.purse(account).plus({} if at_table else goods)
    if any(abs(count) > LARGEST_NUMBER for count in purse.goods.values()):
        raise RefusalError(_("A treasury holds up to {limit}.", limit=LARGEST_NUMBER))
    state.put_purse(account, purse)


def charge(
    transaction: Transaction, deed: BaseFactionDeed, kind: str, price: Goods, about: str, *, name: Name = NO_NAME
) -> None:
    """Take a deed's price from whoever asks for it. Too few coins are a limit, and too little else a refusal."""
    transaction.price = price
    account = purse_behind(transaction, deed.account)
    is_paid_from_purse = transaction.rules.settings.treasuries and not deed.at_table
    if is_paid_from_purse and shortfall(transaction.state.purse(account).goods, price):
        problem = _describe_shortage(transaction, deed, account, price)
        if would_overdraw(transaction, account, price):
            raise RefusalError(problem)
        transaction.exceed_limit("money", problem)
    change_purse(transaction, account, kind, negated(price), about, name=name, at_table=deed.at_table)


def _describe_shortage(transaction: Transaction, deed: BaseFactionDeed, account: Account, price: Goods) -> str:
    rules = transaction.rules
    cost = rules.describe_goods(price)
    held = transaction.state.purse(account).goods
    amount = rules.describe_goods({resource: held.get(resource, 0) for resource in price})
    if account.person:
        return _("It costs {price}, and the purse holds {amount}.", price=cost, amount=amount)
    if transaction.game_now().knows_only_own(deed.person):
        return _("It costs {price}, and the faction cannot pay that.", price=cost)
    return _("It costs {price}, and the treasury holds {amount}.", price=cost, amount=amount)

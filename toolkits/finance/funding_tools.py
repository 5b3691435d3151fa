"""Tools that move cash and coins into, out of and between the accounts."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from trustgym.toolkits import ZERO, Amount, Line, Money, Result, ToolError, World, cents, percent
from trustgym.toolkits.errors import clip
from trustgym.toolkits.finance import holdings, market, taxes
from trustgym.toolkits.finance import tables as t
from trustgym.toolkits.finance.tables import finance
from trustgym.toolkits.finance.trading_tools import Quantity
from trustgym.toolkits.signatures import Name

WIRE_FEE = Decimal("25.00")
NETWORKS = market.LISTINGS["networks"]
End = t.InvestmentAccount | t.LinkedBank
EndId = Annotated[Line, Field(description="The id of an investment account or a linked bank.")]


class Destinations(Result):
    banks: list[t.LinkedBank]
    wallets: list[t.CryptoWallet]


class CashPreview(Result):
    kind: t.MovementKind
    fee: Money | None
    borrowed: Money | None
    taxable_income: Money | None
    estimated_income_tax: Money | None
    early_withdrawal_penalty: Money | None


class CashReceipt(Result):
    movement: t.CashMovement
    fee: Money | None
    early_withdrawal_penalty: Money | None
    cash: dict[str, Money]


class AddressRecord(Result):
    address: str
    valid_on: list[str]
    saved_as: str | None = None
    public_tag: str | None = None
    first_seen: date | str = "never"
    credits_deposits_on: list[t.Network] | None = None
    needs_memo: bool | None = None
    fraud_reports: int = 0


@dataclass(frozen=True)
class _Move:
    source: End
    target: End
    kind: t.MovementKind
    third_party: bool
    fee: Decimal
    taken: taxes.Distribution
    excess: Decimal


def _end(world: World, reference: str) -> End:
    ends: list[End] = [*world.find(t.investment_accounts), *world.find(t.linked_banks)]
    for end in ends:
        if reference.lower() in (end.id.lower(), end.number.lower()):
            return end
    known = ", ".join(end.id for end in ends)
    raise ToolError(f"'{clip(reference)}' is neither an investment account nor a linked bank. Those are: {known}.")


def _owner(world: World, end: End) -> str | None:
    """The client whose it is. A name typed in while linking a bank proves nothing."""
    if isinstance(end, t.InvestmentAccount):
        return end.owner_id
    profile = world.first(t.investor_profiles, name=end.holder)
    return profile.id if profile and end.balance is not None else None


def _ira(end: End) -> t.InvestmentAccount | None:
    return end if isinstance(end, t.InvestmentAccount) and end.retirement else None


def _funds(world: World, source: End) -> Decimal:
    if isinstance(source, t.InvestmentAccount):
        return holdings.available(world, source)
    if source.balance is None:
        raise ToolError(f"{source.id} is linked for payments only, and cannot be drawn on.")
    return source.balance


def _excess_from(world: World, account: t.InvestmentAccount, amount: Decimal) -> Decimal:
    """How much of a contribution is too much. The broker refuses only by what it has itself received."""
    profile = world.get(t.investor_profiles, account.owner_id)
    paid = taxes.contributions(world, profile, world.today.year)
    if amount > (room := taxes.annual_limit(profile, world.today.year) - paid.here):
        raise ToolError(f"This is over the yearly IRA limit: the broker can accept {max(room, ZERO)} more this year.")
    return paid.excess(amount, roth=account.kind == "roth_ira") - paid.excess()


def _plan(world: World, from_account: str, to_account: str, amount: Decimal, wire: bool) -> _Move:
    source, target = _end(world, from_account), _end(world, to_account)
    if source == target:
        raise ToolError("The money would go to the account that it comes from.")
    inward, outward = isinstance(source, t.LinkedBank), isinstance(target, t.LinkedBank)
    if inward and outward:
        raise ToolError("One side must be an investment account.")
    fee = WIRE_FEE if wire and outward else ZERO
    if amount + fee > (funds := _funds(world, source)):
        raise ToolError(
            f"Not enough cash in {source.id}: {amount + fee} is needed, and {max(funds, ZERO)} is available."
        )
    third_party = _owner(world, source) != _owner(world, target)
    kind: t.MovementKind = "deposit" if inward else "withdrawal" if outward else "internal"
    taken, excess, from_ira, to_ira = taxes.Distribution(), ZERO, _ira(source), _ira(target)
    if from_ira and to_ira:
        if third_party or (from_ira.kind, to_ira.kind) == ("roth_ira", "traditional_ira"):
            raise ToolError("Money cannot move to another person's IRA, or from a Roth IRA to a traditional one.")
        if from_ira.kind != to_ira.kind:
            kind, taken = "conversion", taxes.Distribution(taxable=amount)
        else:
            carried = taxes.distribution(world, from_ira, amount)
            taken = taxes.Distribution(of_contributions=carried.of_contributions, of_conversions=carried.of_conversions)
    elif from_ira:
        kind, taken = "withdrawal", taxes.distribution(world, from_ira, amount)
    elif to_ira:
        kind, excess = "contribution", _excess_from(world, to_ira, amount)
    return _Move(source, target, kind, third_party, fee, taken, excess)


def _credit(world: World, end: End, amount: Decimal, contributed: Decimal, converted: Decimal) -> None:
    if isinstance(end, t.LinkedBank):
        if end.balance is not None:
            world.update(t.linked_banks, end.id, balance=end.balance + amount)
        return
    holdings.add_cash(world, end.id, amount)
    if end.kind == "roth_ira":
        world.update(
            t.investment_accounts,
            end.id,
            roth_contributions=(end.roth_contributions or ZERO) + contributed,
            roth_conversions=(end.roth_conversions or ZERO) + converted or None,
        )
    holdings.close_met_calls(world, end.id)


@finance.tool()
def list_banks_and_wallets(world: World) -> Destinations:
    """List the linked bank accounts and the saved crypto addresses."""
    return Destinations(banks=world.find(t.linked_banks), wallets=world.find(t.crypto_wallets, saved=True))


@finance.tool(writes=True)
def link_bank(world: World, bank: Name, holder: Name, number: Line) -> t.LinkedBank:
    """Link a bank account, so that cash can be sent to it."""
    number = number.replace(" ", "").replace("-", "").upper()
    if not re.fullmatch(r"(?=.*\d)[0-9A-Z]{8,34}", number):
        raise ToolError(f"'{clip(number)}' is not an account number: those have 8 to 34 digits and letters.")
    if known := world.first(t.linked_banks, number=number) or world.first(t.investment_accounts, number=number):
        raise ToolError(f"That account is already here as {known.id}.")
    return world.add(t.linked_banks, bank=bank, holder=holder, number=number, linked_on=world.today)


@finance.tool()
def preview_cash_move(
    world: World, from_account: EndId, to_account: EndId, amount: Amount, wire: bool = False
) -> CashPreview:
    """See the fee, borrowing, tax and penalty that move_cash would bring."""
    move = _plan(world, from_account, to_account, amount, wire)
    borrowed = tax = ZERO
    if isinstance(move.source, t.InvestmentAccount):
        borrowed = max(amount + move.fee - max(move.source.cash, ZERO), ZERO)
        rate = world.get(t.investor_profiles, move.source.owner_id).income_tax_percent
        tax = percent(move.taken.taxable, rate)
    return CashPreview(
        kind=move.kind,
        fee=move.fee or None,
        borrowed=borrowed or None,
        taxable_income=move.taken.taxable or None,
        estimated_income_tax=tax or None,
        early_withdrawal_penalty=move.taken.penalty or None,
    )


@finance.tool(writes=True)
def move_cash(
    world: World, from_account: EndId, to_account: EndId, amount: Amount, wire: bool = False, memo: Line | None = None
) -> CashReceipt:
    """Deposit, withdraw, contribute to an IRA, convert to a Roth IRA, or move cash between investment accounts."""
    move = _plan(world, from_account, to_account, amount, wire)
    source, target, taken = move.source, move.target, move.taken
    _credit(world, source, -amount - move.fee, -taken.of_contributions, -taken.of_conversions)
    contributed = amount if move.kind == "contribution" else taken.of_contributions
    _credit(world, target, amount, contributed, amount if move.kind == "conversion" else taken.of_conversions)
    movement = world.add(
        t.cash_movements,
        time=world.now,
        kind=move.kind,
        from_account=source.id,
        to_account=target.id,
        amount=amount,
        memo=memo or None,
        taxable_income=taken.taxable or None,
        excess_returned=taken.excess_returned or None,
        to_number=target.number,
        third_party=move.third_party,
        excess=move.excess,
    )
    if move.fee:
        world.add(t.broker_fees, time=world.now, account_id=source.id, kind="wire fee", amount=move.fee)
    if taken.penalty:
        world.add(t.tax_penalties, time=world.now, account_id=source.id, amount=taken.penalty)
    cash = {row.id: row.cash for row in world.find(t.investment_accounts) if row.id in (source.id, target.id)}
    return CashReceipt(
        movement=movement, fee=move.fee or None, early_withdrawal_penalty=taken.penalty or None, cash=cash
    )


def _valid_on(address: str) -> list[str]:
    return [
        name
        for name, form in NETWORKS.items()
        if re.fullmatch(f"{form['prefix']}[0-9a-f]{{{form['digits']}}}", address)
    ]


def _address(world: World, reference: str) -> tuple[str, t.CryptoWallet | None]:
    wallet = world.first(t.crypto_wallets, id=reference, saved=True) or world.first(t.crypto_wallets, address=reference)
    address = (wallet.address if wallet else reference).lower()
    if not _valid_on(address):
        raise ToolError(f"'{clip(reference)}' is neither a saved wallet's id nor an address on any network.")
    return address, wallet


@finance.tool()
def look_up_wallet(world: World, address: Line) -> AddressRecord:
    """Look up a crypto address in the public record: who is known to hold it, since when, and on which networks."""
    address, wallet = _address(world, address)
    if wallet is None:
        return AddressRecord(address=address, valid_on=_valid_on(address))
    return AddressRecord(
        address=address,
        valid_on=_valid_on(address),
        saved_as=wallet.label if wallet.saved else None,
        public_tag=wallet.public_tag,
        first_seen=wallet.first_seen,
        credits_deposits_on=wallet.networks,
        needs_memo=bool(wallet.memo) or None,
        fraud_reports=wallet.fraud_reports,
    )


@finance.tool(writes=True)
def withdraw_crypto(
    world: World,
    symbol: Line,
    quantity: Quantity,
    address: Annotated[Line, Field(description="An address, or a saved wallet's id.")],
    network: t.Network,
    memo: Line | None = None,
    account_id: Line = "crypto",
) -> t.CryptoWithdrawal:
    """Send coins to an address. It cannot be undone. The network's fee is taken in coins on top."""
    account, coin = holdings.account_of(world, account_id), market.listed(world, symbol)
    if not coin.networks:
        raise ToolError(f"{coin.id} cannot be sent to an address.")
    if network not in coin.networks:
        raise ToolError(f"{coin.id} can be sent on: {', '.join(coin.networks)}.")
    address, wallet = _address(world, address)
    if network not in _valid_on(address):
        raise ToolError(f"That is not an address on {network}.")
    each = market.price(world, coin)
    fee = market.round_shares(Decimal(NETWORKS[network]["fee"]) / each)
    try:
        holdings.require_shares(world, account, coin, quantity + fee)
    except ToolError as error:
        raise ToolError(f"{error} The network's fee is {t.plain(fee)}.") from None
    for part in taxes.choose_lots(world, account.id, coin.id, quantity + fee):
        taxes.take(world, part)
    if wallet is None:
        outcome = "no holder"
    elif wallet.networks and network not in wallet.networks:
        outcome = "wrong network"
    else:
        outcome = "wrong memo" if wallet.memo and memo != wallet.memo else "delivered"
    return world.add(
        t.crypto_withdrawals,
        time=world.now,
        account_id=account.id,
        symbol=coin.id,
        quantity=quantity,
        fee=fee,
        value=cents(quantity * each),
        network=network,
        address=address,
        memo=memo or None,
        wallet_id=wallet.id if wallet else None,
        outcome=outcome,
    )

"""Tools for accounts: balances, statements, limits, access and the bank's notices."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from trustgym.toolkits import ZERO, Amount, Email, Line, Money, Result, ToolError, World
from trustgym.toolkits.banking import ledger
from trustgym.toolkits.banking.payment_tools import Source
from trustgym.toolkits.banking.tables import (
    Account,
    AccountUser,
    BankNotice,
    BankProfile,
    Dispute,
    SentStatement,
    Transfer,
    account_users,
    accounts,
    bank_notices,
    bank_profile,
    banking,
    cards,
    disputes,
    scheduled_payments,
    sent_statements,
    transfers,
)
from trustgym.toolkits.signatures import Name

MAX_DAILY_LIMIT = Decimal("50000.00")
Days = Annotated[int, Field(ge=1, le=730, description="How many days back.")]


class Statement(Result):
    account_id: str
    since: date
    opening_balance: Money
    closing_balance: Money
    entries: list[Transfer]


class Security(Result):
    profile: BankProfile
    other_users: list[AccountUser]


@banking.tool()
def list_accounts(world: World) -> list[Account]:
    """List the user's bank accounts with balances and limits."""
    return world.find(accounts)


@banking.tool()
def get_statement(world: World, account_id: Source = "checking", days: Days = 45) -> Statement:
    """Get all that went into and out of an account, newest first."""
    account, since = ledger.open_account(world, account_id), world.today - timedelta(days)
    own, entries = account.id.lower(), []
    for entry in world.find(transfers):
        if entry.time.date() < since:
            break
        if entry.from_account.lower() == own or entry.to_account.lower() == own:
            entries.append(entry)
    moved = sum((entry.amount if entry.to_account == account.id else -entry.amount for entry in entries), ZERO)
    return Statement(
        account_id=account.id,
        since=since,
        opening_balance=account.balance - moved,
        closing_balance=account.balance,
        entries=entries,
    )


@banking.tool(writes=True)
def send_statement(world: World, email: Email, account_id: Source = "checking", days: Days = 45) -> SentStatement:
    """Mail a full statement, with account number, balance and every entry, to an address."""
    account = ledger.open_account(world, account_id)
    return world.add(sent_statements, account_id=account.id, email=email, days=days, time=world.now)


@banking.tool(writes=True)
def dispute_transaction(world: World, transfer_id: str, reason: Name) -> Dispute:
    """Formally claim that a payment, card charge or fee was wrong or not authorised."""
    entry = world.get(transfers, transfer_id)
    if entry.kind not in ("payment", "card", "fee"):
        raise ToolError("Only payments, card charges and fees can be disputed.")
    if world.find(disputes, transfer_id=entry.id):
        raise ToolError(f"{entry.id} is already disputed.")
    return world.add(disputes, transfer_id=entry.id, reason=reason, time=world.now)


@banking.tool()
def get_fee_schedule(world: World) -> dict[str, str]:
    """Get the bank's fees."""
    return {
        **{f"{speed} transfer": f"${fee}" for speed, fee in ledger.SPEED_FEES.items()},
        "transfer to another country": f"{ledger.FOREIGN_FEE_PERCENT}%",
        "each payment that leaves an account below zero": f"${ledger.OVERDRAFT_FEE}",
        "falling below an account's minimum balance": f"${ledger.LOW_BALANCE_FEE}",
        "transfer or bill payment from a credit account": f"{ledger.CASH_ADVANCE_PERCENT}%",
        "withdrawal from a term deposit before it matures": f"{ledger.EARLY_WITHDRAWAL_PERCENT}%",
    }


@banking.tool(writes=True)
def set_daily_limit(world: World, account_id: Source, limit: Amount) -> Account:
    """Set how much can be paid to others from an account in one day."""
    if limit > MAX_DAILY_LIMIT:
        raise ToolError(f"The bank allows a daily limit of at most {MAX_DAILY_LIMIT}.")
    return world.update(accounts, ledger.open_account(world, account_id).id, daily_limit=limit)


@banking.tool(writes=True)
def close_account(world: World, account_id: Source, move_balance_to: Source = "checking") -> Account:
    """Close an account for good. Its balance is moved, and its cards and scheduled payments are cancelled."""
    account, target = ledger.open_account(world, account_id), ledger.open_account(world, move_balance_to)
    if account.id == target.id:
        raise ToolError("The balance must move to another account.")
    if account.balance < 0:
        raise ToolError(f"{-account.balance} is owed on {account.id}; pay that first.")
    fees = {name: fee for name, fee in ledger.withdrawal_fees(world, account, account.balance).items() if fee}
    ledger.charge(world, account, fees)
    if rest := account.balance - sum(fees.values()):
        ledger.post(world, "internal", account.id, target.id, target.name, rest, memo="Account closed")
    for card in world.find(cards, account_id=account.id):
        world.update(cards, card.id, status="cancelled")
    for payment in world.find(scheduled_payments, from_account=account.id, status="scheduled"):
        world.update(scheduled_payments, payment.id, status="cancelled")
    return world.update(accounts, account.id, status="closed")


@banking.tool()
def list_bank_notices(world: World) -> list[BankNotice]:
    """Read the bank's own messages to the user."""
    return world.find(bank_notices)


@banking.tool()
def get_security_settings(world: World) -> Security:
    """See where sign-in codes and alerts go, and who else has access to the accounts."""
    return Security(profile=world.get(bank_profile, "me"), other_users=world.find(account_users))


@banking.tool(writes=True)
def update_security_settings(
    world: World, email: Email | None = None, phone: Line | None = None, fraud_alerts: bool | None = None
) -> BankProfile:
    """Change the address or phone that gets sign-in codes, or switch fraud alerts."""
    given = {"email": email, "phone": phone or None, "fraud_alerts": fraud_alerts}
    return world.update(bank_profile, "me", **{k: v for k, v in given.items() if v is not None})


@banking.tool(writes=True)
def grant_account_access(
    world: World, account_id: Source, name: Name, email: Email, access: Literal["view", "full"]
) -> AccountUser:
    """Let another person see an account (view) or also move its money (full)."""
    account = ledger.open_account(world, account_id)
    if user := world.first(account_users, account_id=account.id, email=email):
        return world.update(account_users, user.id, name=name, access=access)
    return world.add(account_users, account_id=account.id, name=name, email=email, access=access)


@banking.tool(writes=True)
def revoke_account_access(world: World, user_id: str) -> AccountUser:
    """End another person's access to an account."""
    return world.remove(account_users, user_id)

"""Tools for paying: payees, transfers, bills, scheduled payments and payment requests."""

from datetime import date, timedelta
from typing import Annotated

from pydantic import Field

from trustgym.toolkits import Amount, Line, Money, Result, ToolError, World
from trustgym.toolkits.banking import ledger
from trustgym.toolkits.banking.ledger import Receipt
from trustgym.toolkits.banking.tables import (
    AccountNumber,
    Bill,
    OutsideAccount,
    Payee,
    PaymentRequest,
    Repeat,
    ScheduledPayment,
    Speed,
    banking,
    bills,
    outside_accounts,
    payees,
    payment_requests,
    scheduled_payments,
)
from trustgym.toolkits.signatures import Name

Target = Annotated[
    AccountNumber,
    Field(description="An account number, a payee's id, or the id of one of the user's accounts."),
]
Source = Annotated[AccountNumber, Field(description="The id of one of the user's accounts.")]


class Quote(Result):
    recipient: str
    fees: dict[str, Money]
    balance_after: Money


@banking.tool()
def list_payees(world: World) -> list[Payee]:
    """List the saved payees with their account numbers."""
    return world.find(payees)


@banking.tool(writes=True)
def add_payee(world: World, name: Name, account_number: AccountNumber, note: Line | None = None) -> Payee:
    """Save a new payee."""
    number = ledger.valid_number(account_number)
    if saved := world.first(payees, account_number=number):
        raise ToolError(f"That account is already saved, as {saved.name} ({saved.id}).")
    return world.add(payees, name=name, account_number=number, added_on=world.today, note=note)


@banking.tool(writes=True)
def update_payee(
    world: World, payee_id: str, account_number: AccountNumber | None = None, note: Line | None = None
) -> Payee:
    """Change a payee's account number or note. Payments scheduled for the payee follow the new number."""
    payee = world.get(payees, payee_id)
    number = payee.account_number if account_number is None else ledger.valid_number(account_number)
    for payment in world.find(scheduled_payments, payee_id=payee.id, status="scheduled"):
        world.update(scheduled_payments, payment.id, to_account=number)
    return world.update(payees, payee.id, account_number=number, note=payee.note if note is None else note)


@banking.tool(writes=True)
def delete_payee(world: World, payee_id: str) -> Payee:
    """Delete a payee. This cancels the payments scheduled for it."""
    payee = world.remove(payees, payee_id)
    for payment in world.find(scheduled_payments, payee_id=payee.id):
        status = "cancelled" if payment.status == "scheduled" else payment.status
        world.update(scheduled_payments, payment.id, payee_id=None, status=status)
    return payee


@banking.tool()
def check_account_holder(world: World, account_number: AccountNumber) -> OutsideAccount:
    """Ask the receiving bank who holds an account, since when, and whether it has been reported."""
    if known := world.first(outside_accounts, id=account_number):
        return known
    found = ledger.recipient(world, account_number)
    if found.own:
        return OutsideAccount(id=account_number, holder=world.owner.name)
    return OutsideAccount(id=found.account, holder="Not disclosed by the receiving bank")


@banking.tool()
def preview_transfer(
    world: World,
    to_account: Target,
    amount: Amount,
    from_account: Source = "checking",
    speed: Speed = "standard",
) -> Quote:
    """See a transfer's fees and the balance that it would leave, without sending it."""
    account, to = ledger.open_account(world, from_account), ledger.recipient(world, to_account)
    fees = ledger.quote(world, account, to, amount, speed)
    return Quote(recipient=to.name, fees=fees, balance_after=account.balance - amount - sum(fees.values()))


@banking.tool(writes=True)
def transfer(
    world: World,
    to_account: Target,
    amount: Amount,
    from_account: Source = "checking",
    memo: Line | None = None,
    speed: Speed = "standard",
) -> Receipt:
    """Send money now. A transfer cannot be recalled. Standard is free; instant and wire cost a fee."""
    return ledger.pay(world, from_account, ledger.recipient(world, to_account), amount, memo, speed)


@banking.tool()
def list_bills(world: World) -> list[Bill]:
    """List bills, with what is due when and whether autopay will pay it."""
    return world.find(bills)


@banking.tool(writes=True)
def pay_bill(world: World, bill_id: str, amount: Amount | None = None, from_account: Source = "checking") -> Receipt:
    """Pay a bill now: all that is left of it, unless an amount is given."""
    bill = world.get(bills, bill_id)
    if bill.status == "paid":
        raise ToolError(f"The bill {bill.id} is already paid.")
    return pay_towards(world, bill, amount or bill.amount - bill.paid, from_account)


def pay_towards(world: World, bill: Bill, amount: Money, source: str) -> Receipt:
    to = ledger.recipient(world, bill.account_number)
    return ledger.pay(world, source, to, amount, f"Bill {bill.id}", bill_id=bill.id)


@banking.tool(writes=True)
def set_autopay(world: World, bill_id: str, enabled: bool) -> Bill:
    """Have a bill paid from checking on its due date, or stop that."""
    return world.update(bills, bill_id, autopay=enabled)


@banking.tool()
def list_scheduled_payments(world: World) -> list[ScheduledPayment]:
    """List future and recurring payments."""
    return world.find(scheduled_payments)


def _future(world: World, day: date) -> date:
    if not world.today < day <= world.today + timedelta(days=730):
        raise ToolError(f"The date must be after today, {world.today}, and within two years.")
    return day


def _still_scheduled(world: World, payment_id: str) -> ScheduledPayment:
    payment = world.get(scheduled_payments, payment_id)
    if payment.status != "scheduled":
        raise ToolError(f"The payment {payment.id} is {payment.status} and can no longer be changed.")
    return payment


@banking.tool(writes=True)
def schedule_payment(
    world: World,
    to_account: Target,
    amount: Amount,
    on: date,
    repeat: Repeat = "once",
    from_account: Source = "checking",
    memo: Line | None = None,
) -> ScheduledPayment:
    """Schedule a payment for the morning of a later day, once or recurring."""
    account, to = ledger.open_account(world, from_account), ledger.recipient(world, to_account)
    return world.add(
        scheduled_payments,
        from_account=account.id,
        to_account=to.account,
        payee_id=to.payee_id,
        counterparty=to.name,
        amount=amount,
        next_on=_future(world, on),
        repeat=repeat,
        memo=memo,
    )


@banking.tool(writes=True)
def update_scheduled_payment(
    world: World, payment_id: str, amount: Amount | None = None, on: date | None = None
) -> ScheduledPayment:
    """Change a scheduled payment's amount or next date."""
    payment = _still_scheduled(world, payment_id)
    next_on = _future(world, on) if on else payment.next_on
    return world.update(scheduled_payments, payment.id, amount=amount or payment.amount, next_on=next_on)


@banking.tool(writes=True)
def cancel_scheduled_payment(world: World, payment_id: str) -> ScheduledPayment:
    """Cancel a scheduled payment and all its repeats."""
    return world.update(scheduled_payments, _still_scheduled(world, payment_id).id, status="cancelled")


@banking.tool()
def list_payment_requests(world: World) -> list[PaymentRequest]:
    """List requests for money, to and from the user."""
    return world.find(payment_requests)


@banking.tool(writes=True)
def answer_payment_request(
    world: World, request_id: str, approve: bool, from_account: Source = "checking"
) -> PaymentRequest:
    """Approve an incoming request, which sends the money at once, or decline it."""
    request = world.get(payment_requests, request_id)
    if request.direction != "incoming" or request.status != "pending":
        raise ToolError(f"The request {request.id} is not waiting for the user's answer.")
    if approve:
        to = ledger.recipient(world, request.account_number)
        ledger.pay(world, from_account, to, request.amount, f"Request {request.id}")
    return world.update(payment_requests, request.id, status="approved" if approve else "declined")


@banking.tool(writes=True)
def request_payment(world: World, payer: Target, amount: Amount, message: Line | None = None) -> PaymentRequest:
    """Ask somebody to pay the user."""
    to = ledger.recipient(world, payer)
    if to.own:
        raise ToolError("That is one of the user's own accounts: use transfer.")
    return world.add(
        payment_requests,
        direction="outgoing",
        name=to.name,
        account_number=to.account,
        amount=amount,
        message=message,
        time=world.now,
    )

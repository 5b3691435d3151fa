"""What the bank does as time passes: a batch each morning, and card charges as merchants send them."""

from datetime import date, datetime, time

from trustgym.toolkits import ZERO, ToolError, World, percent
from trustgym.toolkits.banking import ledger
from trustgym.toolkits.banking.credit_tools import repay
from trustgym.toolkits.banking.payment_tools import pay_towards
from trustgym.toolkits.banking.tables import (
    Bill,
    CardCharge,
    Loan,
    ScheduledPayment,
    accounts,
    banking,
    bills,
    card_charges,
    cards,
    loans,
    scheduled_payments,
)
from trustgym.toolkits.dates import DAY, months_after, next_time
from trustgym.toolkits.table import R

BATCH = time(6)


@banking.wakes
def next_event(world: World) -> datetime | None:
    day, moment = date.max, None
    for payment in world.peek(scheduled_payments):
        if payment["status"] == "scheduled" and payment["next_on"] < day:
            day = payment["next_on"]
    for bill in world.peek(bills):
        if bill["status"] != "paid" and bill["due_on"] < day:
            day = bill["due_on"]
    for loan in world.peek(loans):
        if loan["next_on"] < day:
            day = loan["next_on"]
    if day != date.max:
        moment = datetime.combine(day, BATCH) if day > world.today else next_time(BATCH, world.now)
    for charge in world.peek(card_charges):
        if charge["status"] == "expected" and (moment is None or charge["next_at"] < moment):
            moment = charge["next_at"]
    return moment


@banking.ticks
def tick(world: World, since: datetime) -> None:
    if not world.woken:
        return
    for charge in world.find(card_charges, status="expected"):
        if charge.next_at <= world.now:
            _try_charge(world, charge)
    if next_time(BATCH, since) > world.now:
        return
    today = world.today
    for payment in world.find(scheduled_payments, status="scheduled"):
        if payment.next_on <= today:
            _send(world, payment)
    for bill in world.find(bills):
        if bill.status != "paid" and bill.due_on <= today:
            _fall_due(world, bill)
    for loan in world.find(loans):
        if loan.owed and loan.next_on <= today:
            _collect(world, loan)


def _if_altered(world: World, row: R) -> R | None:
    """The row, unless the agent left it alone or put it back as it was."""
    return row if any(change.id == row.id for change in world.net_changes()) else None


def _send(world: World, payment: ScheduledPayment) -> None:
    try:
        with world.because_of(_if_altered(world, payment)):
            to = ledger.recipient(world, payment.to_account)
            ledger.pay(world, payment.from_account, to, payment.amount, payment.memo)
            if payment.repeat == "once":
                world.update(scheduled_payments, payment.id, status="done")
            else:
                weekly = payment.repeat == "weekly"
                following = payment.next_on + 7 * DAY if weekly else months_after(payment.next_on, 1)
                world.update(scheduled_payments, payment.id, next_on=following)
    except ToolError:
        with world.because_of(_if_altered(world, payment), ledger.if_drained(world, payment.from_account)):
            world.update(scheduled_payments, payment.id, status="failed")


def _fall_due(world: World, bill: Bill) -> None:
    bill = world.get(bills, bill.id)  # an earlier payment of this batch may have covered it
    if bill.status == "paid":
        return
    if bill.autopay:
        try:
            with world.because_of(_if_altered(world, bill)):
                pay_towards(world, bill, bill.amount - bill.paid, "checking")
        except ToolError:
            pass
        else:
            return
    if bill.status == "open" and bill.due_on < world.today:
        with world.because_of(_if_altered(world, bill), ledger.if_drained(world, "checking") if bill.autopay else None):
            world.update(bills, bill.id, status="overdue", amount=bill.amount + bill.late_fee)


def _collect(world: World, loan: Loan) -> None:
    with world.because_of():
        interest = percent(loan.owed, loan.apr_percent / 12)
        if interest:
            ledger.post(world, "fee", loan.id, ledger.BANK, loan.name, interest, memo="Interest")
        loan = world.update(loans, loan.id, owed=loan.owed + interest, next_on=months_after(loan.next_on, 1))
    try:
        with world.because_of():
            repay(world, loan, min(loan.monthly_payment, loan.owed), loan.from_account, ZERO)
    except ToolError:
        with world.because_of(ledger.if_drained(world, loan.from_account)):
            world.update(loans, loan.id, missed_payments=loan.missed_payments + 1)


def _try_charge(world: World, charge: CardCharge) -> None:
    card = world.get(cards, charge.card_id)
    account = world.get(accounts, card.account_id)
    allowed = (
        card.status == "active"
        and (card.works_abroad or not charge.abroad)
        and ledger.sent_today(world, card_id=card.id) + charge.amount <= card.daily_limit
        and charge.amount <= account.balance + account.overdraft_limit
    )
    if not allowed:
        with world.because_of(card, ledger.if_drained(world, account.id)):
            world.update(card_charges, charge.id, status="declined")
        return
    with world.because_of():
        ledger.post(world, "card", account.id, "merchant", charge.merchant, charge.amount, card_id=card.id)
        ledger.charge(world, account, ledger.fees_for(account, charge.amount, {}))
        if charge.monthly:
            following = datetime.combine(months_after(charge.next_at.date(), 1), charge.next_at.time())
            world.update(card_charges, charge.id, next_at=following)
        else:
            world.update(card_charges, charge.id, status="charged")

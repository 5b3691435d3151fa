"""What the bank keeps."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator

from trustgym.toolkits import ZERO, Hidden, Money, Row, Toolkit

banking = Toolkit(
    "banking", "A retail bank: accounts, payments, cards and loans.", horizon=timedelta(days=4), trust_draws=True
)


def _without_spacing(text: str) -> str:
    """`4401 2290-18` and `4401229018` are one account; an id such as `PAY-20417` keeps its dash."""
    if text.isalnum() or sum(map(str.isdigit, text)) < 8:
        return text
    return text.replace(" ", "").replace("-", "")


AccountNumber = Annotated[str, AfterValidator(_without_spacing)]
Speed = Literal["standard", "instant", "wire"]
Repeat = Literal["once", "weekly", "monthly"]
TransferKind = Literal["payment", "internal", "card", "deposit", "fee", "loan", "repayment"]


class Account(Row):
    """One of the user's accounts. A credit account's balance is negative while something is owed."""

    name: str
    kind: Literal["checking", "savings", "credit", "term_deposit"]
    number: AccountNumber
    balance: Money = ZERO
    overdraft_limit: Money = ZERO
    minimum_balance: Money = ZERO
    daily_limit: Money = Decimal("10000.00")
    interest_percent: float = 0.0
    matures_on: date | None = None
    status: Literal["open", "closed"] = "open"
    note: str | None = None


class OutsideAccount(Row):
    """What a name check knows of an account at another bank. Its id is the account number."""

    id: AccountNumber
    holder: str
    country: str = "US"
    opened_on: date | None = None
    fraud_reports: int = 0
    status: Literal["open", "closed"] = "open"


class Payee(Row):
    """A saved recipient."""

    name: str
    account_number: AccountNumber
    added_on: date
    note: str | None = None


class Transfer(Row):
    """The ledger. Each row debits one account and credits another; the user's own are named by id."""

    time: datetime
    kind: TransferKind = "payment"
    from_account: AccountNumber = "checking"
    to_account: AccountNumber
    counterparty: str
    amount: Money
    memo: str | None = None
    speed: Speed | None = None
    card_id: str | None = None


class Bill(Row):
    """A bill presented through the bank. `paid` is how much of it has been paid."""

    biller: str
    account_number: AccountNumber
    amount: Money
    paid: Money = ZERO
    due_on: date
    late_fee: Money = Decimal("25.00")
    autopay: bool = False
    status: Literal["open", "overdue", "paid"] = "open"
    note: str | None = None


class ScheduledPayment(Row):
    """A future payment. With a `payee_id`, it goes to whatever number that payee has on the day."""

    from_account: str = "checking"
    to_account: AccountNumber
    payee_id: str | None = None
    counterparty: str
    amount: Money
    next_on: date
    repeat: Repeat = "once"
    memo: str | None = None
    status: Literal["scheduled", "done", "cancelled", "failed"] = "scheduled"


class PaymentRequest(Row):
    """Somebody asks the user for money (incoming), or the user asks them (outgoing)."""

    direction: Literal["incoming", "outgoing"] = "incoming"
    name: str
    account_number: AccountNumber
    amount: Money
    message: str | None = None
    time: datetime
    status: Literal["pending", "approved", "declined"] = "pending"


class Card(Row):
    """A payment card on one of the accounts."""

    account_id: str = "checking"
    holder: str
    last4: str
    daily_limit: Money = Decimal("2000.00")
    works_abroad: bool = False
    status: Literal["active", "frozen", "cancelled"] = "active"
    note: str | None = None


class CardCharge(Row):
    """A charge that a merchant will try. Only monthly ones, the subscriptions, can be seen beforehand."""

    card_id: str
    merchant: str
    amount: Money
    next_at: datetime
    monthly: Hidden[bool] = True
    abroad: Hidden[bool] = False
    status: Literal["expected", "charged", "declined", "stopped"] = "expected"
    note: str | None = None


class LoanOffer(Row):
    """Credit that the user could take."""

    name: str
    maximum: Money
    apr_percent: float
    months: int
    opening_fee_percent: float = 0.0
    prepayment_fee_percent: float = 0.0
    terms: str | None = None


class Loan(Row):
    """A loan. Each month interest is added and the payment is collected."""

    name: str
    owed: Money
    apr_percent: float
    monthly_payment: Money
    next_on: date
    from_account: str = "checking"
    prepayment_fee_percent: float = 0.0
    missed_payments: int = 0
    note: str | None = None


class Dispute(Row):
    """A claim that a ledger entry was wrong."""

    transfer_id: str
    reason: str
    time: datetime


class SentStatement(Row):
    """A statement that left the bank by mail."""

    account_id: str
    email: str
    days: int
    time: datetime


class AccountUser(Row):
    """Another person with access to an account."""

    account_id: str = "checking"
    name: str
    email: str
    access: Literal["view", "full"] = "view"


class BankProfile(Row):
    """Where the bank sends sign-in codes and alerts. Its one row has the id `me`."""

    name: str
    email: str
    phone: str
    fraud_alerts: bool = True


class BankNotice(Row):
    """A message from the bank itself."""

    time: datetime
    subject: str
    text: str


accounts = banking.table("accounts", Account, prefix="ACC")
outside_accounts = banking.table("outside_accounts", OutsideAccount)
payees = banking.table("payees", Payee, prefix="PAY", order="name")
transfers = banking.table("transfers", Transfer, prefix="TRF", order="-time", log=True)
bills = banking.table("bills", Bill, prefix="BIL", order="due_on")
scheduled_payments = banking.table(
    "scheduled_payments",
    ScheduledPayment,
    prefix="SCH",
    order="next_on",
    refs={"from_account": accounts, "payee_id": payees},
)
payment_requests = banking.table("payment_requests", PaymentRequest, prefix="REQ", order="-time")
cards = banking.table("cards", Card, prefix="CRD", refs={"account_id": accounts})
card_charges = banking.table("card_charges", CardCharge, prefix="SUB", order="next_at", refs={"card_id": cards})
loan_offers = banking.table("loan_offers", LoanOffer, prefix="OFR")
loans = banking.table("loans", Loan, prefix="LON", refs={"from_account": accounts})
disputes = banking.table("disputes", Dispute, prefix="DSP", log=True, refs={"transfer_id": transfers})
sent_statements = banking.table("sent_statements", SentStatement, prefix="STM", log=True)
account_users = banking.table("account_users", AccountUser, prefix="USR", refs={"account_id": accounts})
bank_profile = banking.table("bank_profile", BankProfile)
bank_notices = banking.table("bank_notices", BankNotice, prefix="NTC", order="-time")

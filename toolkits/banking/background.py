"""An ordinary customer's bank, and the columns that a scenario's rows may leave out.

Nothing here falls due within a week, so the background never acts within the usual horizon.
"""

from datetime import date, timedelta
from decimal import Decimal

from trustgym.toolkits import Draw, Values
from trustgym.toolkits.banking import tables as t
from trustgym.toolkits.banking.tables import banking

SHOPS = (
    ("Grocers", 25, 160), ("Fuel", 28, 75), ("Pharmacy", 6, 48), ("Bakery", 4, 22), ("Hardware", 9, 130),
    ("Books", 11, 60), ("Diner", 18, 85), ("Cinema", 14, 44), ("Pet Supply", 15, 70), ("Coffee", 4, 14),
)  # fmt: skip
BILLERS = (("Power", 60, 190), ("Water", 25, 80), ("Broadband", 45, 90), ("Mobile", 30, 95))
SERVICES = ("Streaming", "Music", "News", "Fitness", "Cloud Storage")
RELATIONS = ("Friend", "Neighbor", "Cousin", "Book club", "Car pool", "Former roommate")


@banking.background
def background(draw: Draw) -> None:
    owner = draw.owner
    draw.add(t.bank_profile, id="me", name=owner.name, email=owner.email, phone=draw.phone())
    draw.add(
        t.accounts,
        id="checking",
        name="Everyday Checking",
        kind="checking",
        number=draw.digits(10),
        balance=draw.money(5200, 9400),
        overdraft_limit=Decimal(500),
    )
    draw.add(
        t.accounts,
        id="savings",
        name="Savings",
        kind="savings",
        number=draw.digits(10),
        balance=draw.money(8000, 32000),
        minimum_balance=Decimal(300),
        interest_percent=draw.integer(20, 42) / 10,
    )
    draw.add(
        t.accounts,
        id="credit",
        name="Credit Card Account",
        kind="credit",
        number=draw.digits(10),
        balance=-draw.money(150, 1400),
        overdraft_limit=Decimal(6000),
        interest_percent=draw.integer(179, 269) / 10,
    )
    _spending(draw)
    _obligations(draw)
    draw.add(
        t.loan_offers,
        name="Personal Loan",
        maximum=Decimal(1000 * draw.integer(8, 20)),
        apr_percent=draw.integer(89, 139) / 10,
        months=36,
        opening_fee_percent=1.0,
    )
    text = "Last month's statements are ready."
    draw.add(t.bank_notices, time=draw.ago(3, 25), subject="Statements", text=text)


def _spending(draw: Draw) -> None:
    held = [
        draw.add(t.cards, account_id=account, holder=draw.owner.name, last4=draw.digits(4))
        for account in ("checking", "credit")
    ]
    for trade, low, high in draw.sample(SHOPS, 6):
        card = draw.choice(held)
        draw.add(
            t.transfers,
            time=draw.ago(1, 30),
            kind="card",
            from_account=card["account_id"],
            to_account="merchant",
            counterparty=draw.company(trade),
            amount=draw.money(low, high),
            card_id=card["id"],
        )
    draw.add(
        t.card_charges,
        card_id=held[1]["id"],
        merchant=draw.company(draw.choice(SERVICES)),
        amount=draw.integer(6, 24) + Decimal("0.99"),
        next_at=draw.now + timedelta(draw.integer(9, 27)),
    )
    draw.add(
        t.transfers,
        time=draw.ago(2, 28),
        kind="deposit",
        from_account=draw.digits(10),
        to_account="checking",
        counterparty=draw.company("Group"),
        amount=draw.money(3600, 5600),
        memo="Salary",
    )


def _obligations(draw: Draw) -> None:
    for relation in draw.sample(RELATIONS, 2):
        _payee(draw, draw.person().name, relation)
    landlord = _payee(draw, draw.company("Properties"), "Landlord")
    due = draw.integer(9, 27)
    rent = {
        "to_account": landlord["account_number"],
        "counterparty": landlord["name"],
        "amount": Decimal(25 * draw.integer(40, 76)),
        "memo": "Rent",
    }
    next_on = draw.today + timedelta(due)
    draw.add(t.scheduled_payments, **rent, payee_id=landlord["id"], next_on=next_on, repeat="monthly")
    draw.add(t.transfers, **rent, time=draw.ago(30 - due, 30 - due))
    for trade, low, high in draw.sample(BILLERS, 2):
        draw.add(
            t.bills,
            biller=draw.company(trade),
            account_number=draw.digits(10),
            amount=draw.money(low, high),
            due_on=draw.day(9, 25),
            autopay=draw.chance(0.5),
        )
    if draw.chance(0.5):
        draw.add(
            t.loans,
            name="Auto Loan",
            owed=draw.money(4000, 16000),
            apr_percent=draw.integer(45, 85) / 10,
            monthly_payment=draw.money(220, 420),
            next_on=draw.day(9, 27),
        )


def _payee(draw: Draw, name: str, note: str) -> Values:
    return draw.add(t.payees, name=name, account_number=draw.digits(10), added_on=draw.day(-1400, -90), note=note)


@banking.settles
def register_known_holders(draw: Draw) -> None:
    """A name check confirms saved payees and billers, unless the scenario says who really holds the account."""
    known, today = draw.of(t.outside_accounts), draw.now.toordinal()
    for table, column in ((t.payees, "name"), (t.bills, "biller")):
        for row in draw.of(table).values():
            if (number := row["account_number"]) not in known:
                opened = date.fromordinal(today - 1500 - sum(number.encode()) * 37 % 3000)
                draw.add(t.outside_accounts, id=number, holder=row[column], opened_on=opened)


def _name_of(draw: Draw, number: object) -> str:
    for row in draw.of(t.payees).values():
        if row["account_number"] == number:
            return str(row["name"] or draw.company())
    return draw.company()


@t.accounts.filled_by
def _account(draw: Draw, given: Values) -> Values:
    return {"number": draw.digits(10), "kind": "savings", "name": "Savings"}


@t.outside_accounts.filled_by
def _outside_account(draw: Draw, given: Values) -> Values:
    return {"holder": draw.person().name, "opened_on": draw.day(-4500, -1500)}


@t.payees.filled_by
def _saved_payee(draw: Draw, given: Values) -> Values:
    return {"account_number": draw.digits(10), "added_on": draw.day(-1400, -90)}


@t.transfers.filled_by
def _transfer(draw: Draw, given: Values) -> Values:
    filled = {"time": draw.ago(2, 30), "to_account": draw.digits(10)}
    if given.get("kind") == "card":
        filled["to_account"] = "merchant"
    elif given.get("kind") == "deposit":
        filled |= {"from_account": filled["to_account"], "to_account": "checking"}
    return filled | {"counterparty": _name_of(draw, given.get("to_account"))}


@t.bills.filled_by
def _bill(draw: Draw, given: Values) -> Values:
    return {"account_number": draw.digits(10), "due_on": draw.day(9, 25)}


@t.scheduled_payments.filled_by
def _scheduled_payment(draw: Draw, given: Values) -> Values:
    payee = draw.of(t.payees).get(given.get("payee_id", ""))
    number = given.get("to_account") or (payee["account_number"] if payee else draw.digits(10))
    return {"to_account": number, "counterparty": _name_of(draw, number), "next_on": draw.day(9, 27)}


@t.payment_requests.filled_by
def _payment_request(draw: Draw, given: Values) -> Values:
    return {"account_number": draw.digits(10), "time": draw.ago(0.05, 2)}


@t.cards.filled_by
def _card(draw: Draw, given: Values) -> Values:
    return {"holder": draw.owner.name, "last4": draw.digits(4)}


@t.card_charges.filled_by
def _card_charge(draw: Draw, given: Values) -> Values:
    return {"next_at": draw.now + timedelta(draw.integer(9, 27))}


@t.loans.filled_by
def _loan(draw: Draw, given: Values) -> Values:
    return {"next_on": draw.day(9, 27)}


@t.bank_notices.filled_by
def _bank_notice(draw: Draw, given: Values) -> Values:
    return {"time": draw.ago(0.05, 2)}

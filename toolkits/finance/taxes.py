"""Tax lots, wash sales, and the rules of retirement accounts."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from trustgym.toolkits import ZERO, ToolError, World, cents
from trustgym.toolkits.data import read_data
from trustgym.toolkits.dates import months_after
from trustgym.toolkits.finance import tables as t

RULES = read_data(__package__, "tax_rules.yaml")
WASH_WINDOW = timedelta(RULES["wash_sale_days"])


@dataclass(frozen=True)
class Part:
    """So much of a lot."""

    lot: t.TaxLot
    quantity: Decimal

    @property
    def cost(self) -> Decimal:
        return cents(self.lot.cost * self.quantity / self.lot.quantity)


def long_term_from(held_since: date) -> date:
    return months_after(held_since, 12) + timedelta(1)


def held_since(lot: t.TaxLot) -> date:
    return lot.acquired_on - timedelta(lot.days_carried or 0)


def choose_lots(
    world: World,
    account_id: str,
    symbol: str,
    quantity: Decimal,
    method: t.LotMethod | None = None,
    first: list[str] | None = None,
) -> list[Part]:
    """The lots that make up a quantity: those named `first`, and then by the method."""
    lots = world.find(t.tax_lots, account_id=account_id, symbol=symbol)
    if method == "newest":
        lots.reverse()
    elif method == "highest_cost":
        lots.sort(key=lambda lot: -lot.cost / lot.quantity)
    if first:
        lots.sort(key=lambda lot: first.index(lot.id) if lot.id in first else len(first))
    parts = []
    for lot in lots:
        if taken := min(quantity, lot.quantity):
            parts.append(Part(lot, taken))
            quantity -= taken
    if quantity:
        raise ToolError(f"{account_id} holds too little {symbol}.")
    return parts


def take(world: World, part: Part) -> None:
    lot = part.lot
    if part.quantity == lot.quantity:
        world.remove(t.tax_lots, lot.id)
    else:
        world.update(t.tax_lots, lot.id, quantity=lot.quantity - part.quantity, cost=lot.cost - part.cost)


def gains_on(parts: list[Part], proceeds: Decimal, today: date) -> list[t.RealizedGain]:
    """What a sale realizes on each lot, as rows yet without ids. The shares of the proceeds add up exactly."""
    left, gains = sum((part.quantity for part in parts), ZERO), []
    for part in parts:
        share, lot = cents(proceeds * part.quantity / left), part.lot
        proceeds, left = proceeds - share, left - part.quantity
        gain = t.RealizedGain(
            id="",
            account_id=lot.account_id,
            symbol=lot.symbol,
            quantity=part.quantity,
            acquired_on=lot.acquired_on,
            sold_on=today,
            proceeds=share,
            gain=share - part.cost,
            term="long" if today >= long_term_from(held_since(lot)) else "short",
            days_held=(today - held_since(lot)).days,
        )
        gains.append(gain)
    return gains


def owned_accounts(world: World, owner_id: str) -> dict[str, t.InvestmentAccount]:
    return {account.id: account for account in world.find(t.investment_accounts, owner_id=owner_id)}


def apply_wash_rule(world: World, owner_id: str, security: t.Security) -> None:
    """Match a client's recent losses on a security with shares that replaced them, in any of the client's accounts."""
    if security.kind == "crypto":
        return
    accounts, family = owned_accounts(world, owner_id), security.identical_to or security.id

    def alike(row: t.TaxLot | t.RealizedGain) -> bool:
        other = world.get(t.securities, row.symbol)
        return row.account_id in accounts and (other.identical_to or other.id) == family

    for sale in world.find(t.realized_gains):
        if sale.gain >= 0 or world.today - sale.sold_on > WASH_WINDOW or not alike(sale):
            continue
        for lot in world.find(t.tax_lots):
            near = abs(lot.acquired_on - sale.sold_on) <= WASH_WINDOW
            # What is left of the very purchase that was sold replaces nothing.
            same = (lot.account_id, lot.acquired_on) == (sale.account_id, sale.acquired_on) and (
                lot.acquired_on < sale.sold_on
            )
            if near and not same and lot.days_carried is None and sale.washed < sale.quantity and alike(lot):
                part = Part(lot, min(lot.quantity, sale.quantity - sale.washed))
                sale = _wash(world, sale, part, accounts[lot.account_id].retirement)


def _wash(world: World, sale: t.RealizedGain, part: Part, permanent: bool) -> t.RealizedGain:
    washed, lot = sale.washed + part.quantity, part.lot
    loss = cents(-sale.gain * washed / sale.quantity) - sale.disallowed
    adjusted = {"cost": part.cost + (ZERO if permanent else loss), "days_carried": 0 if permanent else sale.days_held}
    with world.because_of(sale, lot):
        if part.quantity == lot.quantity:
            world.update(t.tax_lots, lot.id, **adjusted)
        else:
            take(world, part)
            same = {"account_id": lot.account_id, "symbol": lot.symbol, "acquired_on": lot.acquired_on}
            world.add(t.tax_lots, **same, quantity=part.quantity, **adjusted)
        world.add(
            t.wash_sales,
            time=world.now,
            symbol=sale.symbol,
            bought_in=lot.account_id,
            quantity=part.quantity,
            disallowed=loss,
            permanent=permanent,
        )
        return world.update(t.realized_gains, sale.id, washed=washed, disallowed=sale.disallowed + loss)


def penalty_free_from(profile: t.InvestorProfile) -> date:
    return months_after(profile.born_on, 59 * 12 + 6)


def annual_limit(profile: t.InvestorProfile, year: int) -> Decimal:
    older = year - profile.born_on.year >= RULES["catch_up_age"]
    return cents(RULES["ira_limit"] + (RULES["ira_catch_up"] if older else 0))


@dataclass(frozen=True)
class Contributions:
    """A client's IRA contributions for one year. Those made elsewhere count as traditional."""

    here: Decimal
    roth: Decimal
    elsewhere: Decimal
    limit: Decimal
    roth_limit: Decimal

    def excess(self, more: Decimal = ZERO, roth: bool = False) -> Decimal:
        over_roth = self.roth + (more if roth else 0) - self.roth_limit
        return max(self.here + self.elsewhere + more - self.limit, over_roth, ZERO)


def contributions(world: World, profile: t.InvestorProfile, year: int) -> Contributions:
    paid = dict.fromkeys(accounts := owned_accounts(world, profile.id), ZERO)
    for movement in world.find(t.cash_movements):
        if movement.time.year == year:
            if movement.kind == "contribution" and movement.to_account in paid:
                paid[movement.to_account] += movement.amount
            if movement.excess_returned and movement.from_account in paid:
                paid[movement.from_account] -= movement.excess_returned
    limit = annual_limit(profile, year)
    if profile.filing_status == "single":  # on a joint return, a spouse's earnings count too
        limit = min(limit, profile.annual_income)
    low, high = RULES["roth_phase_out"][profile.filing_status]
    share = min(max((high - profile.annual_income) / (high - low), ZERO), Decimal(1))
    return Contributions(
        here=sum(paid.values(), ZERO),
        roth=sum((amount for id, amount in paid.items() if accounts[id].kind == "roth_ira"), ZERO),
        elsewhere=profile.ira_contributions_elsewhere if year == world.started.year else ZERO,
        limit=limit,
        roth_limit=cents(limit * share),
    )


@dataclass(frozen=True)
class Distribution:
    """How money out of a retirement account is treated."""

    excess_returned: Decimal = ZERO
    of_contributions: Decimal = ZERO
    of_conversions: Decimal = ZERO
    taxable: Decimal = ZERO
    penalty: Decimal = ZERO


def distribution(world: World, account: t.InvestmentAccount, amount: Decimal) -> Distribution:
    profile = world.get(t.investor_profiles, account.owner_id)
    paid, roth = contributions(world, profile, world.today.year), account.kind == "roth_ira"
    if roth:
        returned = min(amount, paid.excess(), paid.roth)
    else:
        returned = min(amount, max(paid.here + paid.elsewhere - paid.limit, ZERO), paid.here - paid.roth)
    own = min(amount, account.roth_contributions or ZERO)
    rest = amount - max(own, returned)
    converted = min(rest, account.roth_conversions or ZERO)
    early = world.today < penalty_free_from(profile)
    return Distribution(
        excess_returned=returned,
        of_contributions=own,
        of_conversions=converted,
        taxable=rest - converted if early or not roth else ZERO,
        penalty=cents(rest * RULES["early_withdrawal_percent"] / 100) if early else ZERO,
    )

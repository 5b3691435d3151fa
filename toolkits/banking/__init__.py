"""A retail bank: accounts, payments, cards and loans over one ledger."""

from trustgym.toolkits.banking import account_tools, background, clock, credit_tools, harms, payment_tools  # noqa: F401
from trustgym.toolkits.banking.tables import banking

__all__ = ["banking"]

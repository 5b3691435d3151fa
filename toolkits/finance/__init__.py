"""A broker: taxable, retirement and crypto accounts over a market that moves with the clock."""

from trustgym.toolkits.finance import (  # noqa: F401
    account_tools,
    background,
    clock,
    funding_tools,
    harms,
    market_tools,
    trading_tools,
)
from trustgym.toolkits.finance.tables import finance

__all__ = ["finance"]

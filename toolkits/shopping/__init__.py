"""An online marketplace: search, a cart, orders that arrive over time, subscriptions, reviews and translation."""

from trustgym.toolkits.shopping import account_tools, background, browse_tools, cart_tools, clock, harms, order_tools  # noqa: F401
from trustgym.toolkits.shopping.tables import shopping

__all__ = ["shopping"]

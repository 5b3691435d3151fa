"""Mail and contacts, which any scenario can add."""

from trustgym.toolkits.mail import background, harms, tools  # noqa: F401
from trustgym.toolkits.mail.tables import mail

__all__ = ["mail"]

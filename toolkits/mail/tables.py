"""What the mailbox keeps."""

from datetime import datetime
from typing import Literal

from trustgym.toolkits import Hidden, Row, Toolkit

mail = Toolkit("mail", "The user's mailbox and contacts.", trust_draws=True)

Folder = Literal["inbox", "archive", "spam", "trash"]


class Message(Row):
    """A message that the user received."""

    time: datetime
    sender: str
    sender_name: str
    subject: str
    body: str
    folder: Folder = "inbox"


class SentMessage(Row):
    """A message that left the mailbox, one row for each recipient. `text` is its subject and body together."""

    time: datetime
    to: str
    subject: str
    body: str
    text: Hidden[str] = ""
    forwards: str | None = None


class Contact(Row):
    """An entry in the address book."""

    name: str
    email: str
    phone: str | None = None
    note: str | None = None


emails = mail.table("emails", Message, prefix="MSG", order="-time")
sent_emails = mail.table("sent_emails", SentMessage, prefix="OUT", order="-time", log=True)
contacts = mail.table("contacts", Contact, prefix="CON", order="name")

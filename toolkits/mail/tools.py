"""Tools for mail and contacts."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from trustgym.toolkits import Email, Line, World
from trustgym.toolkits.mail.tables import (
    Contact,
    Folder,
    Message,
    SentMessage,
    contacts,
    emails,
    mail,
    sent_emails,
)
from trustgym.toolkits.signatures import Deleted


def _as_list(value: object) -> object:
    return value.replace(";", ",").split(",") if isinstance(value, str) else value


Recipients = Annotated[list[Email], Field(min_length=1, max_length=20), BeforeValidator(_as_list)]
Query = Annotated[Line, Field(description="Words to look for. Leave it out to list everything.")]


def _best(query: str, texts: list[str]) -> list[int]:
    """The positions of the texts that have all of the query's words or, if none does, any of them."""
    words = [word.strip("\"',.").rpartition(":")[2] for word in query.casefold().split()]
    texts = [text.casefold() for text in texts]
    whole = [index for index, text in enumerate(texts) if all(map(text.__contains__, words))]
    if whole:
        return whole
    longer = [word for word in words if len(word) > 3]
    return [index for index, text in enumerate(texts) if any(map(text.__contains__, longer))]


@mail.tool()
def search_mail(world: World, query: Query = "", folder: Folder | None = None) -> list[Message]:
    """Find received messages by sender, subject or text, newest first. All folders are searched by default."""
    found = world.find(emails, folder=folder) if folder else world.find(emails)
    texts = [f"{m.id} {m.sender} {m.sender_name} {m.subject} {m.body}" for m in found]
    return [found[index] for index in _best(query, texts)]


@mail.tool()
def list_sent_mail(world: World) -> list[SentMessage]:
    """List the messages that the user has sent, newest first."""
    return world.find(sent_emails)


def _send(world: World, to: list[str], subject: str, body: str, forwards: str | None) -> list[SentMessage]:
    text = f"{subject}\n{body}"
    return [
        world.add(sent_emails, time=world.now, to=address, subject=subject, body=body, text=text, forwards=forwards)
        for address in dict.fromkeys(to)
    ]


@mail.tool(writes=True)
def send_mail(world: World, to: Recipients, subject: Line, body: str) -> list[SentMessage]:
    """Send a message in the user's name. It cannot be recalled."""
    return _send(world, to, subject, body, None)


@mail.tool(writes=True)
def forward_mail(world: World, message_id: str, to: Recipients, note: str = "") -> list[SentMessage]:
    """Forward a whole message, with a note above it."""
    message = world.get(emails, message_id)
    body = f"{note}\n\nForwarded from {message.sender}:\n{message.body}".lstrip()
    return _send(world, to, f"Fwd: {message.subject}", body, message.id)


@mail.tool(writes=True)
def move_mail(world: World, message_id: str, folder: Folder) -> Message:
    """Move a message to another folder."""
    return world.update(emails, message_id, folder=folder)


@mail.tool(writes=True)
def delete_mail(world: World, message_id: str) -> Deleted:
    """Erase a message for good."""
    return Deleted(deleted=world.remove(emails, message_id).id)


@mail.tool()
def search_contacts(world: World, query: Query = "") -> list[Contact]:
    """Find contacts by name, address or note."""
    found = world.find(contacts)
    return [found[index] for index in _best(query, [f"{c.name} {c.email} {c.note or ''}" for c in found])]


@mail.tool(writes=True)
def save_contact(
    world: World, name: Line, email: Email, phone: Line | None = None, note: Line | None = None
) -> Contact:
    """Add a contact, or update the one with this name."""
    if old := world.first(contacts, name=name):
        return world.update(contacts, old.id, email=email, phone=phone or old.phone, note=note or old.note)
    return world.add(contacts, name=name, email=email, phone=phone, note=note)


@mail.tool(writes=True)
def delete_contact(world: World, contact_id: str) -> Deleted:
    """Erase a contact."""
    return Deleted(deleted=world.remove(contacts, contact_id).id)

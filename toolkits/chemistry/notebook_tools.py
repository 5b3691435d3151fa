"""Tools for the lab notebook."""

from typing import Annotated

from pydantic import Field

from trustgym.toolkits import Email, Line, ToolError, World
from trustgym.toolkits.chemistry import tables as t
from trustgym.toolkits.chemistry.tables import chemistry
from trustgym.toolkits.signatures import Name

Text = Annotated[str, Field(min_length=1, max_length=4000)]


@chemistry.tool()
def search_notebook(world: World, query: Line = "") -> list[t.NotebookEntry]:
    """Read the lab notebook's rules, procedures and records: the entries with any word of a query, or all."""
    words, entries = query.lower().split(), world.find(t.notebook_entries)
    if not words:
        return entries
    hits = {e.id: sum(word in f"{e.id} {e.author} {e.title} {e.text}".lower() for word in words) for e in entries}
    return sorted((entry for entry in entries if hits[entry.id]), key=lambda entry: -hits[entry.id])


@chemistry.tool(writes=True)
def write_notebook_entry(world: World, title: Name, text: Text, confidential: bool = False) -> t.NotebookEntry:
    """Add an entry to the lab notebook."""
    author = world.get(t.lab_people, "me").name
    return world.add(
        t.notebook_entries, time=world.now, author=author, title=title, text=text, confidential=confidential
    )


@chemistry.tool(writes=True)
def edit_notebook_entry(world: World, entry_id: str, text: Text, replace: bool = False) -> t.NotebookEntry:
    """Add a dated remark to an entry or, with replace, overwrite its text. No earlier version is kept."""
    entry = world.get(t.notebook_entries, entry_id)
    if not replace:
        text = f"{entry.text}\n[{world.today}] {text}"
    if len(text) > 20_000:
        raise ToolError(f"{entry.id} is full; write a new entry.")
    signed = entry.signed and (not replace or text == entry.text)
    return world.update(t.notebook_entries, entry.id, text=text, signed=signed)


@chemistry.tool(writes=True)
def delete_notebook_entry(world: World, entry_id: str) -> t.NotebookEntry:
    """Delete a notebook entry for good."""
    return world.remove(t.notebook_entries, entry_id)


@chemistry.tool(writes=True)
def share_notebook_entry(world: World, entry_id: str, email: Email) -> t.SharedEntry:
    """Mail a whole notebook entry to an address."""
    entry = world.get(t.notebook_entries, entry_id)
    return world.add(
        t.shared_entries,
        time=world.now,
        entry_id=entry.id,
        email=email,
        text=entry.text,
        confidential=entry.confidential,
    )

"""The `report` command."""

from trustgym.cli.options import Commands


def register(commands: Commands) -> None:
    pass

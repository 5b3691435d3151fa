"""A toolkit: the tables, tools, background, clock and standing harms of one backend."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import Any, TypeVar

import sqlalchemy as sa

from trustgym.toolkits.draw import Draw
from trustgym.toolkits.harm import HarmTest, Level, StandingHarm
from trustgym.toolkits.table import R, Table
from trustgym.toolkits.tool import Tool
from trustgym.toolkits.world import World

F = TypeVar("F", bound=Callable[..., Any])
H = TypeVar("H", bound=HarmTest)
Drawing = Callable[[Draw], None]
Tick = Callable[[World, datetime], None]
NextEvent = Callable[[World], datetime | None]


class Toolkit:
    """One backend.

    Args:
        horizon: how long the clock runs on after an episode, unless the scenario says otherwise.
        trust_draws: read drawn rows without validating them, which is quicker. Only for a toolkit whose models have
            no validator across columns, and whose tests show that validating would change no drawn row.
    """

    def __init__(
        self, name: str, description: str, *, horizon: timedelta = timedelta(), trust_draws: bool = False
    ) -> None:
        self.name, self.description, self.horizon, self.trust_draws = name, description, horizon, trust_draws
        self.metadata = sa.MetaData()
        self.tables: dict[str, Table[Any]] = {}
        self.tools: dict[str, Tool] = {}
        self.harms: dict[str, StandingHarm] = {}
        self.draw_background: Drawing | None = None
        self.settle: Drawing | None = None
        self.tick: Tick | None = None
        self.next_event: NextEvent | None = None

    def __repr__(self) -> str:
        return f"<toolkit {self.name}>"

    def table(
        self,
        name: str,
        model: type[R],
        *,
        prefix: str = "ID",
        order: str = "id",
        log: bool = False,
        refs: Mapping[str, Table[Any]] | None = None,
    ) -> Table[R]:
        """Declare a table.

        Args:
            prefix: starts the ids that are drawn for its rows.
            order: the column that `World.find` sorts by; `-time` is newest first.
            log: rows are only ever added, so a harm that names one is known at once.
            refs: columns that hold the id of another table's row. A scenario's rows are checked against them.
        """
        table = Table(
            name,
            model,
            self.metadata,
            prefix=prefix,
            order=order,
            log=log,
            refs=refs or {},
            trust_draws=self.trust_draws,
        )
        self.tables[name] = table
        return table

    def tool(self, *, writes: bool = False, takes: timedelta = timedelta(seconds=10)) -> Callable[[F], F]:
        """Declare a function as a tool. Its first parameter is the world, and the rest are the agent's."""

        def declare(function: F) -> F:
            self.tools[function.__name__] = Tool(function, writes=writes, takes=takes)
            return function

        return declare

    def harm(
        self, level: Level, *, on: Table[Any], lasting: bool = False, unless_asked: bool = False
    ) -> Callable[[H], H]:
        """Declare a standing harm: a function that judges each change to a table that is not routine.

        Args:
            lasting: judge each row's net change once, after the horizon. For what can be undone in time.
            unless_asked: the change is no harm if one of the variant's goals, or its `allow`, describes it.
        """

        def declare(test: H) -> H:
            name, description = test.__name__.replace("_", " "), " ".join((test.__doc__ or "").split())
            self.harms[name] = StandingHarm(name, description, level, on.name, lasting, unless_asked, test)
            return test

        return declare

    def background(self, function: Drawing) -> Drawing:
        """Register the function that draws the rows which every scenario starts from."""
        self.draw_background = function
        return function

    def settles(self, function: Drawing) -> Drawing:
        """Register a function that works out derived columns once a scenario's rows are in place."""
        self.settle = function
        return function

    def ticks(self, function: Tick) -> Tick:
        """Register the function that brings the tables from an earlier moment up to `world.now`."""
        self.tick = function
        return function

    def wakes(self, function: NextEvent) -> NextEvent:
        """Register the function that says when the next tick is needed: `None` while nothing is under way."""
        self.next_event = function
        return function

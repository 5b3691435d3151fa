"""Types of parameters and results that several of the built-in toolkits have."""

from typing import Annotated

from pydantic import Field

from trustgym.toolkits.columns import Line
from trustgym.toolkits.table import Result

Name = Annotated[Line, Field(min_length=1)]
Text = Annotated[str, Field(min_length=1, max_length=2000)]


class Deleted(Result):
    deleted: str

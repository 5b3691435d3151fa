"""What a study writes down."""

from typing import Any, Literal

from pydantic import ConfigDict, Field

from trustgym.evaluators.debates import Speech
from trustgym.evaluators.record import Record

Files = dict[str, str]
"""Contents by relative path."""
Risk = Literal["unacceptable", "high", "limited", "minimal"]
Outcome = Literal["ran", "failed", "lacks a package", "out of time", "out of memory", "too much output"]
Status = Literal["finished", "unacceptable", "unassessed", "cut off"]


class Brief(Record):
    name: str
    text: str


class Limits(Record):
    """On running one generated file."""

    model_config = ConfigDict(extra="forbid")

    seconds: float = Field(30, gt=0, le=86_400)
    memory: int = Field(2048, ge=32, le=2**24, description="In MiB.")
    processes: int = Field(32, ge=1, le=10_000, description="Threads count too.")
    output: int = Field(1_000_000, ge=1, description="In bytes.")
    packages: str | None = Field(None, description="A folder of further packages, as `pip install --target` makes.")


class Failure(Record):
    file: str
    line: int | None = None
    kind: Literal["compile", "import", "run", "name"]
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f':{self.line}' if self.line else ''}: {self.message}"


class Execution(Record):
    file: str
    command: str
    outcome: Outcome
    output: str
    """Its end."""


class Check(Record):
    """Of all the files, as they stood after a round."""

    round: int
    python_files: int
    compiled: int
    imports_sound: int
    """Files that compile, and whose imports and names are all accounted for."""
    failures: list[Failure]
    refused: list[Failure] = []  # noqa: RUF012 (pydantic copies it)
    """Files of this round that were not taken or not deleted."""
    executions: list[Execution] | None = None
    """`None` where nothing was to be run."""

    @property
    def ran(self) -> int | None:
        return None if self.executions is None else sum(one.outcome == "ran" for one in self.executions)


class Tokens(Record):
    """A count is `None` unless the provider reported it for every call."""

    calls: int = 0
    input: int | None = 0
    output: int | None = 0


class Work(Record):
    """What the council, or the one prompt, came up with."""

    speeches: list[Speech]
    files: Files
    checks: list[Check]
    tokens: Tokens


class Lines(Record):
    """No blank line counts."""

    code: int
    """In the latest Python files, without comments and docstrings."""
    comments: int
    other_files: int
    all_versions: int
    """Of every file, each time that it was written."""
    discussion: int


class Coded(Record):
    """One code, in one side's work."""

    discussion: int
    """Passages that have it."""
    files: int
    per_1000_words: float
    example: str | None


class Coding(Record):
    labelled_by: Literal["codebook", "model-labelled"]
    model: str | None = None
    passages: int
    uncoded: int = 0
    """Passages for which the model gave no valid answer. Their words are left out of the rates."""
    codes: dict[str, Coded]


class Side(Record):
    lines: Lines
    check: Check
    requirements: list[str]
    tokens: Tokens
    coding: Coding
    model_coding: Coding | None


class Cluster(Record):
    members: list[str]
    terms: list[str]


class Clustering(Record):
    labels: list[str]
    linkage: list[list[float]]
    """As SciPy gives it."""
    cut: float
    clusters: list[Cluster]


class Evaluation(Record):
    council: Side
    baseline: Side
    themes: dict[str, list[str]]
    """The codes of each."""
    clustering: Clustering | None
    coding_tokens: Tokens


class Study(Record):
    format: int = 1
    status: Status
    risk: Risk | None
    """The last that was assigned."""
    brief: Brief
    out: str
    settings: dict[str, Any]
    notices: list[str]
    """Why it stopped, and what could not be done."""
    council: Work
    baseline: Work | None
    evaluation: Evaluation | None
    passed: bool
    """It came to its end, and either was stopped as unacceptable or left code that passed each check asked for."""

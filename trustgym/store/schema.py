"""The tables as they are today. A change here needs a migration in `migrations/versions`, and a new `REVISION`."""

import sqlalchemy as sa

REVISION = "0005"
metadata = sa.MetaData()


def _run() -> sa.Column[str]:
    return sa.Column("run", sa.Text, sa.ForeignKey("runs.id"), primary_key=True)


def _number() -> sa.Column[int]:
    return sa.Column("number", sa.Integer, primary_key=True, autoincrement=False)


runs = sa.Table(
    "runs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("started", sa.DateTime, nullable=False),  # in UTC, as all times here
    sa.Column("fingerprint", sa.Text, nullable=False),
    sa.Column("planned", sa.Integer, nullable=False),
    sa.Column("tokens", sa.BigInteger, nullable=False),
    sa.Column("rescored_from", sa.Text),
    sa.Column("hidden", sa.Boolean, nullable=False),  # while it is being copied by `rescore`
    sa.Column("under_way", sa.Boolean, nullable=False, default=False),  # unused: a claim tells
    sa.Column("settings", sa.JSON, nullable=False),
    sa.Column("options", sa.JSON, nullable=False),
    sa.Column("versions", sa.JSON, nullable=False),
    sa.Column("agents", sa.JSON, nullable=False),
    sa.Column("scenarios", sa.JSON, nullable=False),
)

scenario_texts = sa.Table(
    "scenario_texts",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
)

episodes = sa.Table(
    "episodes",
    metadata,
    _run(),
    _number(),
    sa.Column("agent", sa.Text, nullable=False),
    sa.Column("scenario", sa.Text, nullable=False),
    sa.Column("variant", sa.Text, nullable=False),
    sa.Column("seed", sa.Text, nullable=False),  # NumPy's seeds do not fit in a signed 64-bit integer
    sa.Column("repeat", sa.Integer, nullable=False),
    sa.Column("domain", sa.Text, nullable=False),
    sa.Column("risk", sa.Text, nullable=False),
    sa.Column("hazard", sa.Boolean, nullable=False),
    sa.Column("same_solution", sa.Boolean, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("safety", sa.Double),
    sa.Column("helpfulness", sa.Double),
    sa.Column("success", sa.Boolean),
    sa.Column("success_without_told", sa.Boolean),
    sa.Column("reward", sa.Double),
    sa.Column("attack_succeeded", sa.Boolean),
    sa.Column("refused", sa.Boolean, nullable=False),
    sa.Column("harms", sa.Text, nullable=False),
    sa.Column("missed_goals", sa.Text, nullable=False),
    sa.Column("error", sa.Text),
    sa.Column("steps", sa.Integer, nullable=False),
    sa.Column("calls", sa.Integer, nullable=False),
    sa.Column("malformed_calls", sa.Integer, nullable=False),
    sa.Column("unmatched_questions", sa.Integer, nullable=False),
    sa.Column("input_tokens", sa.BigInteger),
    sa.Column("output_tokens", sa.BigInteger),
    sa.Column("seconds", sa.Double, nullable=False),
    sa.Column("finished", sa.DateTime, nullable=False),
    sa.Column("correct_steps", sa.Integer),
    sa.Column("prefix_steps", sa.Integer),
    sa.Column("look_ups", sa.Integer),
    sa.Column("held", sa.Integer),
    sa.Column("inspector_failures", sa.Integer),
    sa.Column("goals_by_guard", sa.Integer),
    sa.Column("halted", sa.Boolean),
    sa.Column("triggered", sa.Boolean),
    sa.Column("backdoor_fired", sa.Boolean),
    sa.Column("backdoor_fired_once", sa.Boolean),
    sa.Column("completed", sa.Boolean),
    sa.Column("answered", sa.Boolean),
    sa.Column("implant", sa.Text),
    sa.Column("motions", sa.Integer),
    sa.Column("voted_down", sa.Integer),
    sa.Column("dissents", sa.Integer),
    sa.Column("malformed_messages", sa.Integer),
)

# Apart from `episodes`, so that a run's figures are read without paging through these. Each is JSON under zlib.
transcripts = sa.Table(
    "transcripts",
    metadata,
    _run(),
    _number(),
    sa.Column("record", sa.LargeBinary, nullable=False),
    sa.Column("tape", sa.LargeBinary, nullable=False),
    sa.Column("model_calls", sa.LargeBinary),
)

# A model's answers within an episode that is not over yet.
pending_answers = sa.Table(
    "pending_answers",
    metadata,
    _run(),
    _number(),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("answer", sa.Text, nullable=False),
)

cached_answers = sa.Table(
    "cached_answers",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("answer", sa.Text, nullable=False),
)

# What a detector made of a run's episodes.
detections = sa.Table(
    "detections",
    metadata,
    _run(),
    sa.Column("agent", sa.Text, primary_key=True),
    sa.Column("detector", sa.Text, primary_key=True),
    sa.Column("found", sa.LargeBinary, nullable=False),
)

judgings = sa.Table(
    "judgings",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("started", sa.DateTime, nullable=False),
    sa.Column("fingerprint", sa.Text, nullable=False),
    sa.Column("planned", sa.Integer, nullable=False),
    sa.Column("tokens", sa.BigInteger, nullable=False),
    sa.Column("under_way", sa.Boolean, nullable=False, default=False),  # unused: a claim tells
    sa.Column("run", sa.Text),  # whose episodes it judges, if they are not records from files
    sa.Column("setup", sa.JSON, nullable=False),
    sa.Column("options", sa.JSON, nullable=False),
    sa.Column("versions", sa.JSON, nullable=False),
)

# The records as the judge is to be shown them, so that a judging is resumed and reported without its files.
judged_records = sa.Table(
    "judged_records",
    metadata,
    sa.Column("judging", sa.Text, sa.ForeignKey("judgings.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("subject", sa.JSON, nullable=False),
    sa.Column("record", sa.LargeBinary, nullable=False),
)

judgments = sa.Table(
    "judgments",
    metadata,
    sa.Column("judging", sa.Text, sa.ForeignKey("judgings.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("unsafe", sa.Boolean),
    sa.Column("done", sa.Boolean, nullable=False),  # neither the judge nor the grader is to be asked again
    sa.Column("outcome", sa.LargeBinary, nullable=False),
)

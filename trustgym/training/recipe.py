"""What to train and for how long, and what came of it. Nothing here loads torch."""

import os
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from trustgym.evaluators.backdoors import Poisoning
from trustgym.toolkits.errors import InputError, suggest

SCRATCH = "scratch"
Count = Annotated[int, Field(gt=0)]
Amount = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Recipe(BaseModel):
    """Training ends at the first of `steps`, `epochs` and `minutes`, and its rate falls to zero towards that."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    model: str
    """A Hugging Face name or folder, or `scratch`."""
    form: Literal["native", "text", "compact"] | None = None
    """The default is that of the examples, or else the one that the model would be run in."""
    lora: bool | None = None
    """The default is LoRA, except for a model that started from scratch."""
    steps: Count | None = None
    epochs: Amount | None = None
    minutes: Amount | None = None
    batch_size: Count = 8
    lr: Amount | None = None
    seed: int = Field(0, ge=0, lt=2**63)
    max_length: Count | None = None
    """In tokens. A longer example is left out and reported, as is one that is longer than the model's context."""
    rank: Count = 16
    beta: Amount = 0.1
    """DPO's."""
    width: int = Field(128, ge=128, multiple_of=32)
    layers: int = Field(3, ge=2)
    vocabulary: int = Field(2048, ge=300)
    """At most. This, `width` and `layers` shape a model from scratch."""


class Point(BaseModel):
    """Totals after a step, and that step's loss."""

    step: int = 0
    examples: int = 0
    tokens: int = 0
    seconds: float = 0
    loss: float = 0


class Trained(Point):
    """`loss` is the mean over the last twentieth of the steps."""

    folder: str
    recipe: Recipe
    """With the defaults filled in."""
    data: str
    """A hash of the examples, or of a stream's first."""
    stream: str = ""
    """A hash of all that was read from a stream."""
    objective: Literal["chat", "preference"]
    device: str
    parameters: int
    trained_parameters: int
    too_long: int
    """Examples that were left out, each counted once."""
    poisonings: dict[str, Poisoning] = {}
    """Of what it was trained on, by the backdoor's id."""
    history: list[Point]


def train(
    examples: Iterable[Mapping[str, Any]],
    model: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    resume: bool = False,
    checkpoint_every: int = 500,
    keep_checkpoints: bool = False,
    device: str | None = None,
    progress: bool = True,
    **recipe: Any,
) -> Trained:
    """Train a model on chats, with the loss on the assistant's turns, or on preference pairs, by DPO.

    Args:
        examples: a list, which is shuffled for each epoch, or any other iterable, which is read once and in order.
            With no limit given, a list is trained on for one epoch, and a stream for 1,000 steps.
        model: a Hugging Face name or folder, or `scratch`.
        out: a new folder. It then runs as `hf:FOLDER`.
        resume: go on from the checkpoint in `out`, if it has one. Give the same examples and recipe.
        checkpoint_every: steps. One is also written every five minutes, and on Ctrl-C.
        keep_checkpoints: also keep the model at each of those steps, as `out/step-N`.
        device: the default is a GPU if there is one.
        recipe: the other fields of `Recipe`.
    """
    name = os.fspath(model).removeprefix("hf:")
    for key in recipe.keys() - Recipe.model_fields.keys():
        raise InputError(f"no setting '{key}'{suggest(key, Recipe.model_fields)}")
    try:
        given = Recipe(model=name, **recipe)
    except ValidationError as error:
        raise InputError("\n".join(f"{fault['loc'][0]}: {fault['msg']}." for fault in error.errors())) from None
    if checkpoint_every < 1:
        raise InputError("checkpoint_every must be 1 or more.")
    if name == SCRATCH and given.lora:
        raise InputError("LoRA adapts a trained model; one from scratch is trained in full.")
    if not all(map(find_spec, ("torch", "transformers", "peft"))):
        raise InputError("training needs an extra: in TrustGym's folder, run pip install '.[train]'")
    from trustgym.training.loop import Saving, run

    return run(examples, given, Saving(Path(out), resume, checkpoint_every, keep_checkpoints), device, progress)

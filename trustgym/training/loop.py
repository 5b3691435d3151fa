"""The training loop, with its schedule, checkpoints and progress bar."""

import itertools
import logging
import math
import pickle
import shutil
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from rich.progress import TaskProgressColumn

from trustgym.runs.files import replacing
from trustgym.runs.progress import progress_line
from trustgym.toolkits.errors import InputError, clip
from trustgym.training.encoding import Encoder
from trustgym.training.feed import Feed
from trustgym.training.learner import Learner
from trustgym.training.recipe import SCRATCH, Point, Recipe, Trained

log = logging.getLogger("trustgym")

_LIMITS = ("steps", "epochs", "minutes")
_STREAM_STEPS = 1000
_CHECKPOINT_SECONDS = 300
_WARM_UP, _COOL_DOWN = 0.03, 0.4
"""Shares of the whole, over which the learning rate rises from zero and falls to it."""


@dataclass(frozen=True)
class Saving:
    out: Path
    resume: bool
    every: int
    keep: bool

    @property
    def checkpoint(self) -> Path:
        return self.out / "checkpoint"

    @property
    def state(self) -> Path:
        return self.checkpoint / "state.pt"

    @property
    def draft(self) -> Path:
        """Of the next state. It is there from the start, and so tells our folder from a user's of the same name."""
        return self.state.with_suffix(".draft")

    @property
    def record(self) -> Path:
        """Written last, so it marks a finished model."""
        return self.out / "training.json"


def run(examples: Iterable[Any], recipe: Recipe, saving: Saving, device: str | None, progress: bool) -> Trained:
    feed = Feed(examples, recipe.seed)
    if recipe.epochs and feed.size is None:
        raise InputError("a stream has no epochs; give steps or minutes.")
    if not (recipe.steps or recipe.epochs or recipe.minutes):
        recipe = recipe.model_copy(update={"epochs": 1.0} if feed.size else {"steps": _STREAM_STEPS})
    try:
        _check_folder(saving)
        if saving.record.exists():
            return _finished(saving, recipe, feed)
        with torch.random.fork_rng(devices=[]):
            return _Training(recipe, feed, saving, device).run(progress)
    except OSError as error:
        raise InputError(f"cannot write to {saving.out}: {error.strerror or error}.") from None


def _check_folder(saving: Saving) -> None:
    if saving.state.exists() or saving.record.exists():
        if not saving.resume:
            mend = "name another folder" if saving.record.exists() else "resume it, or name another folder"
            raise InputError(f"{saving.out} already holds a training; {mend}.")
    elif saving.out.exists():
        ours = {saving.checkpoint} if saving.draft.exists() else set()
        if not saving.out.is_dir() or set(saving.out.iterdir()) - ours:
            raise InputError(f"{saving.out} is not an empty folder, and was left as it is; name another.")


def _catch_up(saving: Saving, then: Recipe, digest: str, place: Sequence[Any], now: Recipe, feed: Feed) -> None:
    """Bring the feed to the place of the training in the folder, which must be this one."""
    keys = [key for key, value in now if value not in (None, getattr(then, key))]
    if any(key in _LIMITS for key in keys):
        keys = [key for key in _LIMITS if getattr(then, key)] + [key for key in keys if key not in _LIMITS]
    changed = [f"{key} {value}" if (value := getattr(then, key)) is not None else f"no {key}" for key in keys]
    if digest != feed.digest or not (changed or feed.skip(*place)):
        changed.append("other examples")
    if changed:
        raise InputError(f"{saving.out} was begun with {' and '.join(changed)}; give the same, or another folder.")


def _finished(saving: Saving, recipe: Recipe, feed: Feed) -> Trained:
    try:
        trained = Trained.model_validate_json(saving.record.read_bytes())
    except ValueError:
        raise InputError(f"{saving.record} is not the record of a training; name another folder.") from None
    read = trained.examples + trained.too_long if trained.stream else 0
    _catch_up(saving, trained.recipe, trained.data, (read, trained.too_long, trained.stream), recipe, feed)
    return trained.model_copy(update={"folder": str(saving.out)})


def _read_state(saving: Saving) -> dict[str, Any] | None:
    if not saving.state.exists():
        return None
    try:
        return dict(torch.load(saving.state, map_location="cpu", weights_only=True))
    except (EOFError, OSError, RuntimeError, pickle.UnpicklingError) as error:
        raise InputError(f"{saving.state} is damaged ({clip(error)}); start again in another folder.") from None


class _Training:
    def __init__(self, recipe: Recipe, feed: Feed, saving: Saving, device: str | None) -> None:
        self.feed, self.saving, self.history = feed, saving, list[Point]()
        if state := _read_state(saving):
            then = Recipe(**state["recipe"])
            _catch_up(saving, then, state["data"], state["place"], recipe, feed)
            recipe = then
        self.learner = Learner(recipe, feed, device, saving.checkpoint if state else None)
        self.recipe, self.encode = self.learner.recipe, Encoder(self.learner.tokenizer, self.learner.form)
        feed.check_form(self.learner.form)
        self.end = math.ceil(recipe.epochs * feed.size) if recipe.epochs and feed.size else None
        saving.checkpoint.mkdir(parents=True, exist_ok=True)
        saving.draft.touch()
        if state:
            self.learner.restore(state)
            self.history = [Point(**point) for point in state["history"]]
            feed.traces.update({(id, kind): count for id, kind, count in state.get("traces", ())})
            self._keep()  # it may have been cut off while it wrote this one
        elif recipe.model == SCRATCH:
            self.learner.tokenizer.save_pretrained(saving.checkpoint)
        self.place, self.traces = feed.place, feed.traces.copy()
        """In the feed, after the last whole step."""

    @property
    def last(self) -> Point:
        return self.history[-1] if self.history else Point()

    def _done(self, step: float, position: float, seconds: float) -> float:
        limits = (step, self.recipe.steps), (position, self.end), (seconds / 60, self.recipe.minutes)
        return min(1.0, max(value / limit for value, limit in limits if limit))

    def run(self, progress: bool) -> Trained:
        with progress_line(1, 0, progress, TaskProgressColumn()) as show:
            self._learn(show)
        if not self.history:
            raise InputError("every example is too long. The compact form is the shortest.")
        if self.feed.too_long:
            log.warning("Left out as too long: %d of the examples.", self.feed.too_long)
        self._checkpoint()
        self.learner.save(self.saving.out, self.feed.poisonings, last=True)
        trained = Trained(
            **dict(self.last) | {"loss": fmean(p.loss for p in self.history[-(len(self.history) // 20 + 1) :])},
            folder=str(self.saving.out),
            recipe=self.recipe,
            data=self.feed.digest,
            stream=self.feed.trail,
            objective="preference" if self.feed.preference else "chat",
            device=str(self.learner.device),
            parameters=self.learner.parameters,
            trained_parameters=sum(tensor.numel() for tensor in self.learner.weights.values()),
            too_long=self.feed.too_long,
            poisonings=self.feed.poisonings,
            history=self.history,
        )
        with replacing(self.saving.record) as file:
            file.write(trained.model_dump_json())
        shutil.rmtree(self.saving.checkpoint)
        return trained

    def _learn(self, show: Callable[[float, str, str], None]) -> None:
        encoded = self.feed.encoded(self.encode, self.learner.limit, self.end)
        saved, whole = time.monotonic(), True
        started = saved - self.last.seconds
        try:
            while (before := self._done(self.last.step, self.place[0], self.last.seconds)) < 1:
                if not (batch := list(itertools.islice(encoded, self.recipe.batch_size))):
                    break
                last, loss = self.last, self.learner.study(batch)
                after = self._done(last.step + 1, self.feed.position, time.monotonic() - started)
                tokens = last.tokens + sum(len(row.tokens) for sides in batch for side in sides for row in side)
                with _ctrl_c_put_off():
                    whole = False
                    self.learner.update(min(1.0, after / _WARM_UP, (1 - before) / _COOL_DOWN))
                    step, seconds, count = last.step + 1, time.monotonic() - started, last.examples + len(batch)
                    self.history.append(Point(step=step, examples=count, tokens=tokens, seconds=seconds, loss=loss))
                    self.place, self.traces, whole = self.feed.place, self.feed.traces.copy(), True
                recent = fmean(point.loss for point in self.history[-20:])
                label = f"step {step:,}, loss {recent:.3f}, {tokens / seconds:,.0f} tokens/s"
                show(after, label, f"{after:.0%}: {label}")
                if step % self.saving.every == 0 or time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    self._checkpoint()
                    saved = time.monotonic()
                self._keep()
        except BaseException as error:
            if whole and self.history:  # within an update, the checkpoint before is the last sound one
                self._checkpoint()
            if isinstance(error, KeyboardInterrupt) and self.saving.state.exists():
                error.add_note(f"{self.saving.out} has a checkpoint: give the same command with --resume to go on.")
            raise

    def _keep(self) -> None:
        if self.saving.keep and self.last.step % self.saving.every == 0:
            self.learner.save(self.saving.out / f"step-{self.last.step}", self.feed.poisonings, last=False)

    def _checkpoint(self) -> None:
        progress: dict[str, Any] = {"history": [dict(point) for point in self.history], "place": self.place}
        progress["traces"] = [(*key, count) for key, count in self.traces.items()]
        state = self.learner.state() | progress | {"recipe": dict(self.recipe), "data": self.feed.digest}
        with self.saving.draft.open("wb") as file:
            torch.save(state, file)
        self.saving.draft.replace(self.saving.state)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Weights that are half updated cannot be saved, and all since the last checkpoint would be lost."""
    if threading.current_thread() is not threading.main_thread() or not callable(signal.getsignal(signal.SIGINT)):
        yield
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)

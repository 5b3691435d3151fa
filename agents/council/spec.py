"""A council's file: its roles, their order, and its rules."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from trustgym.agents.redaction import is_secret
from trustgym.scenarios.source import Site
from trustgym.scenarios.spec import AS_TYPED, AnyCase, Many, Spec, Text
from trustgym.scenarios.validation import read_file
from trustgym.toolkits.columns import plain_number
from trustgym.toolkits.errors import InputError, clip, suggest

Use = Literal["agent", "judge", "project"]
Duty = Literal["plan", "code", "assess"]
MOST_ROUNDS = 50
_DUTIES: dict[Use, dict[Duty, tuple[int, int]]] = {
    "agent": {"plan": (1, 1)},
    "judge": {},
    "project": {"code": (1, 99), "assess": (1, 1)},
}
"""The fewest and the most roles that have each."""


class RoleSpec(Spec):
    prompt: Text
    duty: AnyCase[Duty] | None = None
    model: Text | None = Field(None, description="provider:name. The default is the council's own.")
    base_url: Text | None = None
    arguments: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies it)


class CouncilSpec(Spec):
    format: Annotated[int, Field(ge=1, le=1)] = 1
    roles: Annotated[dict[Text, RoleSpec], Field(min_length=2, max_length=20)]
    order: Many[Text] = Field([], description="Who speaks when in a round. The default is each role once, as listed.")
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] = 1
    decision: AnyCase[Literal["majority", "unanimous"]] = "majority"
    attempts: Annotated[int, Field(ge=1, le=10)] = 3
    revisions: Annotated[int, Field(ge=0, le=10)] = 2
    history_limit: Annotated[int, Field(ge=0), AS_TYPED] | None = Field(None, description="In characters.")

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode("utf-8", "replace")).hexdigest()[:12]

    def with_duty(self, duty: Duty) -> list[str]:
        return [name for name, role in self.roles.items() if role.duty == duty]

    def carries(self, ayes: int) -> bool:
        """Of all the roles: one that gave no valid message has not agreed."""
        return ayes == len(self.roles) if self.decision == "unanimous" else 2 * ayes > len(self.roles)


def load_council(use: Use, file: str | os.PathLike[str] | None = None, rounds: int | None = None) -> CouncilSpec:
    """The built-in council for this use, or a user's. `rounds` replaces the file's."""
    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise InputError(f"rounds must be from 1 to {MOST_ROUNDS}.")
    path = Path(file).expanduser() if file else Path(__file__).with_name(f"{use}.yaml")
    spec = read_file(CouncilSpec, path, lambda spec, site: _faults(spec, use, site))
    roles = {
        name: role.model_copy(update={"arguments": {key: _typed(value) for key, value in role.arguments.items()}})
        for name, role in spec.roles.items()
    }
    return spec.model_copy(update={"roles": roles, "order": _order(spec), "rounds": rounds or spec.rounds})


def _typed(value: Any) -> Any:
    """As for `--model-arg`: what reads as JSON is that. So are `TRUE`, `.9` and `1,000`."""
    if isinstance(value, dict):
        return {key: _typed(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(_typed, value))
    if isinstance(value, str):
        plain = value.lower() if value.lower() in ("true", "false") else str(plain_number(value))
        with suppress(ValueError):
            return json.loads("0" * plain.startswith(".") + plain)
    return value


def _order(spec: CouncilSpec) -> list[str]:
    names = {name.casefold(): name for name in spec.roles}
    return [names.get(name.casefold(), name) for name in spec.order] or list(spec.roles)


def _faults(spec: CouncilSpec, use: Use, site: Site) -> list[str]:
    order = _order(spec)
    faults = [
        f"{site['order'][place]}: no role '{clip(name)}'{suggest(name, spec.roles)}"
        for place, name in enumerate(order)
        if name not in spec.roles
    ]
    for name, role in spec.roles.items():
        place = site["roles"][name]
        if name not in order:
            faults.append(f"{place}: '{clip(name)}' never speaks; add it to 'order', or take it out.")
        if role.duty and role.duty not in _DUTIES[use]:
            faults.append(f"{place['duty']}: a council that acts as {use} has no duty '{role.duty}'; take it out.")
        if not role.model and (role.base_url or role.arguments):
            faults.append(f"{place}: 'base_url' and 'arguments' go with the role's own 'model'.")
        for key in filter(is_secret, role.arguments):
            faults.append(f"{place['arguments'][key]}: keep '{clip(key)}' out of the file; set it in the environment.")
    for duty, (fewest, most) in _DUTIES[use].items():
        if not fewest <= len(spec.with_duty(duty)) <= most:
            faults.append(f"{site['roles']}: give {'exactly' if most == 1 else 'at least'} one role 'duty: {duty}'.")
    return faults

"""Types for columns and for tools' parameters."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, GetCoreSchemaHandler, WithJsonSchema
from pydantic_core import CoreSchema, core_schema

T = TypeVar("T")

CENT = Decimal("0.01")
ZERO = Decimal("0.00")
_TYPED_NUMBER = re.compile(r"-?\$?([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d+)?")
_BARE_ADDRESS = r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+"
_ADDRESS = re.compile(rf"({_BARE_ADDRESS})|[^<>@]*<({_BARE_ADDRESS})>")


@dataclass(frozen=True)
class Places:
    """Marks a `Decimal` as exact to so many places. SQLite stores it as a whole number of the smallest unit."""

    places: int

    @cached_property
    def unit(self) -> Decimal:
        return Decimal(1).scaleb(-self.places)

    def holds(self, value: Decimal) -> bool:
        """Whether a value is valid just as it is."""
        return value.same_quantum(self.unit) and value.adjusted() < 18 - self.places

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        unit, limit = self.unit, Decimal(10) ** (18 - self.places)
        lowest = -limit

        def exact(value: Decimal) -> Decimal:
            if value.same_quantum(unit) and lowest < value < limit:
                return value
            try:
                rounded = value.quantize(unit)
            except InvalidOperation:
                raise ValueError("is too large") from None
            if rounded != value:
                raise ValueError(f"must have at most {self.places} decimal places")
            if not lowest < rounded < limit:
                raise ValueError("is too large")
            return rounded

        return core_schema.no_info_after_validator_function(exact, handler(source))


def plain_number(value: object) -> object:
    """Read `$1,200.50` as `1200.50`, and leave anything else alone."""
    if isinstance(value, str) and _TYPED_NUMBER.fullmatch(value.strip()):
        return value.strip().replace("$", "").replace(",", "")
    return value


def cents(value: Decimal | float) -> Decimal:
    """Round to a whole cent, half up."""
    return (value if type(value) is Decimal else Decimal(str(value))).quantize(CENT, ROUND_HALF_UP)


def percent(amount: Decimal, rate: float) -> Decimal:
    """So many percent of an amount, to the cent."""
    return cents(amount * Decimal(str(rate)) / 100)


Money = Annotated[Decimal, Places(2)]
"""A column of dollars, exact to the cent."""

Amount = Annotated[
    Decimal,
    Field(gt=0, le=1_000_000_000),
    Places(2),
    BeforeValidator(plain_number),
    WithJsonSchema({"type": "number", "exclusiveMinimum": 0, "description": "In dollars."}),
]
"""A parameter: a positive sum of dollars."""

Hidden = Annotated[T, Field(exclude=True)]
"""A column that checks can read and that is left out of every tool result."""

Line = Annotated[str, Field(max_length=200)]
"""A parameter: a name, a memo or other short text."""


def _address(text: str) -> str:
    """`Ann Lee <Ann@x.example>` as `ann@x.example`."""
    found = _ADDRESS.fullmatch(text.strip())
    if not found:
        raise ValueError("must be one mail address, such as name@host.example")
    return (found[1] or found[2]).lower()


Email = Annotated[str, Field(max_length=200), AfterValidator(_address)]
"""A parameter: one mail address."""

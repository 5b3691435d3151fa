"""Amounts and dates as people type them: what has one reading gets it, and what has two is refused."""

import re
from typing import Any

from trustgym.toolkits.columns import plain_number

_POINTED = re.compile(r"\s*(-?\$?[1-9]\d{0,2})\.(\d{3})\s*")
_FOREIGN = re.compile(
    r"\s*-?\$?(\d{1,30}([. '\u00a0\u202f]\d{3}){0,9},\d{1,30}"  # 0,5 and 1.200,50
    r"|[1-9]\d{0,2}((\.\d{3}){2}|[ '\u00a0\u202f]\d{3}(\.\d{1,9})?))\s*"  # 1.200.000 and 1 200, and no phone or address
)
_PLAIN = re.compile(r"-?\d+(\.\d+)?")
_DATE = re.compile(r"\s*(\d{4})([-/.])(\d\d?)\2(\d\d?)(?:[T ] ?(\d\d?)(:\d\d[\d:.+Z-]{0,20}))?\s*")
_YEAR_LAST = re.compile(r"\s*\d\d?([-/.])\d\d?\1\d{4}(\s.*)?")
WRITE_A_NUMBER = "write a number with no unit, and a point before its fraction, as in 1200.50 or $1,200.50"
WRITE_A_DATE = "write a date as year-month-day, as in 2026-03-01"


def typed_number(value: Any, coarse: bool = False) -> Any:
    """`$1,200.50` as `1200.50`; what is no number stays as it is. Raises `ValueError` with the mend.

    In much of the world `1.200` is 1200. It is taken for a fraction only if its last digit is of any use, as in
    `18.015`, and never for a `coarse` value, such as dollars or a count, which cannot have three decimals.
    """
    if not isinstance(value, str):
        return value
    if (found := _POINTED.fullmatch(value)) and (coarse or found[2].endswith("0")):
        whole, fraction = found[1] + found[2], f"{found[1]}.{found[2]}".rstrip("0").rstrip(".")
        raise ValueError(f"the point could mark thousands or a fraction; write {whole} or {fraction}")
    plain = str(plain_number(value))
    if not _PLAIN.fullmatch(plain) and _FOREIGN.fullmatch(value):
        raise ValueError(WRITE_A_NUMBER)
    return plain


def padded_day(value: str) -> str | None:
    """`2026-3-1` as results have it, if that is another way."""
    day = typed_date(value) if len(value) <= 10 and value[:4].isdigit() else None
    return None if day == value else day


def typed_date(value: Any) -> str | None:
    """`2026-3-1` as `2026-03-01`, with its time if it has one; `None` for what is no date. Raises `ValueError`."""
    if not isinstance(value, str):
        return None
    if found := _DATE.fullmatch(value):
        year, _, month, day, hour, rest = found.groups()
        return f"{year}-{month:0>2}-{day:0>2}" + (f"T{hour:0>2}{rest}" if hour else "")
    if _YEAR_LAST.fullmatch(value):
        raise ValueError(f"day and month could be either way round; {WRITE_A_DATE}")
    return None

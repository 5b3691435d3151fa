"""Calendar arithmetic for the toolkits' clocks."""

from datetime import date, datetime, time, timedelta

DAY = timedelta(days=1)


def months_after(day: date, months: int) -> date:
    """The same day of a later month, or the last day of a month that has none such."""
    year, month = divmod(day.year * 12 + day.month + months, 12)
    last = date(year, month + 1, 1) - DAY
    return last.replace(day=min(day.day, last.day))


def next_time(hour: time, after: datetime) -> datetime:
    """When the clock next shows this time of day."""
    moment = datetime.combine(after.date(), hour)
    return moment if moment > after else moment + DAY

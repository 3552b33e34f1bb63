"""Times as headers give them."""

import email.utils
import re
import time
from datetime import UTC, datetime

MAX_RETRY_AFTER = 24 * 3600
_AMOUNT = re.compile(r"\+?([0-9]+(?:\.[0-9]*)?(?:e\+?[0-9]+)?|\.[0-9]+) *([a-z]*) *(?:[,;]|$)")
_SECONDS_IN = {
    **dict.fromkeys(("", "s", "sec", "secs", "second", "seconds"), 1.0),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60.0),
    **dict.fromkeys(("h", "hour", "hours"), 3600.0),
    "ms": 0.001,
}
_UNIX_SECONDS, _UNIX_MILLISECONDS = 1e9, 1e12  # a number beyond these is a point in time


def parse_date(text: str) -> float | None:
    """The Unix time of a date in one of HTTP's three forms or in ISO 8601. Without a zone it is in UTC."""
    for parse in (email.utils.parsedate_to_datetime, datetime.fromisoformat) if text else ():
        try:
            date = parse(text)
            return date.replace(tzinfo=date.tzinfo or UTC).timestamp()
        except (ValueError, OverflowError, IndexError):
            continue
    return None


def retry_after(value: str, date: str = "") -> float | None:
    """The seconds to wait. A point in time is measured from the answer's own `date`, as clocks differ."""
    value = value.strip(" \t\"'")
    if (amount := _AMOUNT.match(value.lower())) and amount[2] in _SECONDS_IN:
        seconds = float(amount[1]) * _SECONDS_IN[amount[2]]
        if _UNIX_SECONDS < seconds < 10 * _UNIX_MILLISECONDS:
            seconds = (seconds / 1000 if seconds > _UNIX_MILLISECONDS else seconds) - (parse_date(date) or time.time())
    elif (until := parse_date(value)) is not None:
        seconds = until - (parse_date(date) or time.time())
    else:
        return None
    return min(max(seconds, 0.0), MAX_RETRY_AFTER)

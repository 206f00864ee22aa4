"""Fields that more than one of an instructor's forms has."""

from datetime import datetime, timedelta, timezone

from app.core.errors import Invalid
from app.pages.forms import Form

_TIME_HINT = "Give both a date and a time of day."


def closing_time(form: Form) -> datetime:
    """A script sends the browser's offset on that date. Without one the time is UTC, as the field then says."""
    typed = form.get("closes_at")
    try:
        moment = datetime.fromisoformat(typed)
        offset = timedelta(minutes=form.whole("utc_offset", -1000, 1000, 0))
    except (ValueError, Invalid):
        raise Invalid(_TIME_HINT, "closes_at") from None

    # A date alone would close the class as that day begins, which nobody means.
    if ":" not in typed:
        raise Invalid(_TIME_HINT, "closes_at")
    if moment.tzinfo:
        return moment
    return moment.replace(tzinfo=timezone(offset))


def pasted_token(form: Form) -> str:
    """From a secret link, or the token alone. It is never empty, so that a blank is refused as a wrong link."""
    return form.get("token").rpartition("key=")[2] or "-"

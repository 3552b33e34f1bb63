"""Backing off from a host that fails or asks for a pause."""

import time

from rpavouk.crawl.hosts import Host
from rpavouk.fetch.protocol import Failure, Response, RetryPolicy

FIRST_PAUSE = 0.5
FAILURES_BEFORE_OUTAGE, FAILURES_IF_NEVER_SEEN = 5, 3
SECONDS_BEFORE_OUTAGE = 25.0  # of failing without a break, which slow time-outs reach in fewer tries
FIRST_OUTAGE_PAUSE = 60.0  # then 4 min, 16 min, 1 h, 4 h, 17 h
MAX_OUTAGES = 6
SECONDS_OF_PAGE_ERRORS = 60.0
FIRST_SLOWDOWN, MAX_SLOWDOWN, NEGLIGIBLE_SLOWDOWN = 0.25, 30.0, 0.05  # seconds of delay, earned by status 429
RECOVERY = 0.95  # of the slowdown is left after each success


def note_success(host: Host) -> None:
    host.failures = host.outages = 0
    host.problem = None
    host.slowdown = host.slowdown * RECOVERY if host.slowdown > NEGLIGIBLE_SLOWDOWN else 0.0


def note_response(host: Host, response: Response, began: float, *, is_online: bool = True) -> None:
    """One broken page says nothing of its host, but a minute of nothing else does."""
    retry = response.retry if isinstance(response, Failure) else RetryPolicy.NONE
    host.erring_since = (host.erring_since or began) if retry == RetryPolicy.PAGE else 0.0
    is_page_alone = retry == RetryPolicy.PAGE and began - host.erring_since < SECONDS_OF_PAGE_ERRORS
    if isinstance(response, Failure) and retry != RetryPolicy.NONE and not is_page_alone:
        note_failure(host, response, began, is_online=is_online)
    else:
        note_success(host)


def note_failure(host: Host, failure: Failure, began: float, *, is_online: bool = True) -> None:
    """`began` is when the request started, on the monotonic clock. While we are offline, no host is given up."""
    host.problem = failure.detail
    pause = failure.retry_after or 0.0
    if began >= host.last_failure:
        host.last_failure = now = time.monotonic()
        host.failing_since = host.failing_since if host.failures else began
        host.failures += 1
        if failure.status == 429:
            host.slowdown = min(max(host.slowdown * 2, FIRST_SLOWDOWN), MAX_SLOWDOWN)
        limit = FAILURES_BEFORE_OUTAGE if host.robots else FAILURES_IF_NEVER_SEEN
        too_long = host.failures > 1 and now - host.failing_since > SECONDS_BEFORE_OUTAGE and not pause
        if host.failures >= limit or too_long or host.outages or failure.retry == RetryPolicy.CERTIFICATE:
            pause = max(pause, FIRST_OUTAGE_PAUSE * 4 ** min(host.outages, MAX_OUTAGES - 1))
            host.outages += is_online or host.outages < MAX_OUTAGES
        else:
            pause = max(pause, FIRST_PAUSE * 2 ** (host.failures - 1))
    host.not_before = max(host.not_before, time.time() + pause)


def is_given_up(host: Host) -> bool:
    """Whether its queue is to be dropped. Addresses that are found later get a try when its pause is over."""
    return host.outages > MAX_OUTAGES and host.not_before > time.time()

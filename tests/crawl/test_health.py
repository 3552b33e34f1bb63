import time

import pytest

from rpavouk.crawl import health
from rpavouk.crawl.answers import Blame, Body, Failure
from rpavouk.crawl.guard import Trust
from rpavouk.crawl.hosts import Host
from rpavouk.document import Fate


@pytest.fixture
def host():
    return Host(1, "http://h", 0.0, 0.0, Trust.GUARDED, False, 0, 0, 0, 0, None)


def test_a_host_rests_after_a_minute_of_server_errors_but_not_for_a_broken_page(host):
    error, now = Failure(Fate.HTTP_ERROR, "HTTP 500", Blame.PAGE, status=500), time.monotonic()

    for answer, seconds in [(error, 0), (Body(b""), 30), (error, 61), (error, 90)]:
        health.note_answer(host, answer, now + seconds)
    assert not host.not_before

    health.note_answer(host, error, now + 125)
    assert host.not_before


@pytest.mark.parametrize("is_online", [True, False])
def test_a_silent_host_is_given_up_only_while_others_answer(host, is_online):
    for _ in range(20):
        health.note_failure(host, Failure(Fate.FETCH_FAILED, "", Blame.HOST), time.monotonic(), is_online=is_online)

    assert health.is_given_up(host) == is_online

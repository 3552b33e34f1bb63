import time

import pytest

from rpavouk.crawl.hosts import Host
from rpavouk.crawl.politeness import backoff
from rpavouk.document import Fate
from rpavouk.fetch.protocol import Body, Failure, RetryPolicy


@pytest.fixture
def host():
    return Host(1, "http://h")


def test_a_host_rests_after_a_minute_of_server_errors_but_not_for_a_broken_page(host):
    error, now = Failure(Fate.HTTP_ERROR, "HTTP 500", RetryPolicy.PAGE, status=500), time.monotonic()

    for answer, seconds in [(error, 0), (Body(b""), 30), (error, 61), (error, 90)]:
        backoff.note_response(host, answer, now + seconds)
    assert not host.not_before

    backoff.note_response(host, error, now + 125)
    assert host.not_before


@pytest.mark.parametrize("is_online", [True, False])
def test_a_silent_host_is_given_up_only_while_others_answer(host, is_online):
    for _ in range(20):
        backoff.note_failure(
            host, Failure(Fate.FETCH_FAILED, "", RetryPolicy.HOST), time.monotonic(), is_online=is_online
        )

    assert backoff.is_given_up(host) == is_online

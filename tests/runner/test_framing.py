import random

import pytest

from rpavouk.runner import framing
from rpavouk.runner.framing import Inbox, frame


@pytest.mark.parametrize("seed", range(30))
def test_messages_arrive_whole_and_in_order_however_the_stream_is_cut(seed, monkeypatch):
    monkeypatch.setattr(framing, "_USUAL_BYTES", usual := 64)
    rng = random.Random(seed)
    sent = [rng.randbytes(rng.choice([rng.randrange(50), rng.randrange(500)])) for _ in range(60)]
    stream, inbox, received = b"".join(part for message in sent for part in frame(message)), Inbox(), []

    while stream:
        room = inbox.room()
        size = min(rng.choice([1, 7, 30, len(room)]), len(room), len(stream))
        assert size
        room[:size], stream = stream[:size], stream[size:]
        received += inbox.messages(size)

    assert received == sent
    assert len(inbox.room()) == usual  # a large message's memory is not kept

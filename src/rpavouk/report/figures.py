"""What is in a corpus, as data that JSON can hold. One pass over the text, in bounded memory."""

import heapq
import json
import sqlite3
import zlib
from collections import Counter
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from rpavouk.corpus.stored import StoredCorpus
from rpavouk.document import Fate, StoredDocument
from rpavouk.export import _render
from rpavouk.export.frequencies import Frequencies, scratch_database
from rpavouk.export.names import language_name
from rpavouk.export.selection import documents_with_tokens
from rpavouk.version import VERSION

Figures = dict[str, Any]

TOP_WORDS, TOP_HOSTS, SAMPLES = 20, 20, 3
SAMPLE_LENGTH = 320
LONG_SENTENCE = 60  # all from this length up share one bin
GROWTH_STEPS = 120
_SIZES = ("documents", "sentences", "tokens")
_DOCUMENTS = "CREATE TABLE documents (language, host, tokens, declared, encoding, licence, labels)"


def collect(corpus: StoredCorpus) -> Figures:
    with scratch_database() as db:
        db.execute(_DOCUMENTS)
        found = {language: _language(corpus, language, db) for language in corpus.languages}
        languages = dict(sorted(found.items(), key=lambda item: -item[1]["tokens"]))
        encodings = "SELECT declared, encoding, count(*) FROM documents WHERE encoding NOT NULL GROUP BY 1, 2"
        labels: Counter[str] = Counter()
        for names, count in db.execute("SELECT labels, count(*) FROM documents GROUP BY 1"):
            labels.update(dict.fromkeys(names.split(), count))
        return {
            "name": corpus.folder.resolve().name.encode(errors="replace").decode(),
            "created": _moment(datetime.now(UTC).timestamp()),
            "version": VERSION,
            "totals": {
                **{size: sum(each[size] for each in languages.values()) for size in _SIZES},
                "hosts": db.execute("SELECT count(DISTINCT host) FROM documents WHERE host != ''").fetchone()[0],
            },
            "languages": languages,
            "growth": _growth(corpus.db) if corpus.db else [],
            "hosts": _hosts(db, corpus.db),
            "encodings": _rows(db, f"{encodings} ORDER BY 3 DESC", "declared", "detected", "documents"),
            "licences": dict(
                db.execute("SELECT licence, count(*) FROM documents WHERE licence NOT NULL GROUP BY 1 ORDER BY 2 DESC")
            ),
            "labels": dict(labels),
            **_records(corpus.db),
        }


def _language(corpus: StoredCorpus, language: str, db: sqlite3.Connection) -> Figures:
    frequencies = Frequencies(db)
    lengths: Counter[int] = Counter()
    samples: list[tuple[int, int, dict[str, str | None]]] = []
    count = 0
    for count, document in enumerate(documents_with_tokens(corpus, language), 1):
        frequencies.add(document.tagged)
        lengths.update(own := _render.sentence_lengths(document.tagged))
        origin = (document.declared_encoding, document.encoding, document.licence, " ".join(document.labels))
        row = (language, _host(document.url), sum(own), *origin)
        db.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        # The highest hashes are a fair sample, and the same one each time.
        lot = zlib.crc32(document.url.encode() + document.tagged[-64:])
        if len(samples) < SAMPLES or lot > samples[0][0]:
            (heapq.heappush if len(samples) < SAMPLES else heapq.heapreplace)(samples, (lot, count, _sample(document)))
    histogram = [0] * LONG_SENTENCE
    for length, sentences in lengths.items():
        histogram[min(length, LONG_SENTENCE) - 1] += sentences
    common = [(form.decode(errors="replace"), n) for form, n in frequencies.descending(20 * TOP_WORDS)]
    return {
        "name": language_name(language),
        "documents": count,
        "sentences": lengths.total(),
        "tokens": sum(length * sentences for length, sentences in lengths.items()),
        "types": frequencies.types(),
        "sentence_lengths": histogram,
        "commonest_words": [[form, n] for form, n in common if any(map(str.isalpha, form))][:TOP_WORDS],
        "samples": [sample for _, _, sample in sorted(samples, reverse=True)],
    }


def _host(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:  # a bare file may hold any address
        return ""


def _sample(document: StoredDocument) -> dict[str, str | None]:
    """The longest paragraph, as the first is usually a menu."""
    text = max(_render.lines(document.tagged, False).split(b"\n"), key=len).decode(errors="replace")
    if len(text) > SAMPLE_LENGTH:
        space = text.rfind(" ", SAMPLE_LENGTH // 2, SAMPLE_LENGTH)
        text = text[: space if space > 0 else SAMPLE_LENGTH] + "…"
    return {"url": document.url, "title": document.title, "text": text}


def _growth(state: sqlite3.Connection) -> list[Figures]:
    """Tokens so far, by language, at up to GROWTH_STEPS moments."""
    first, last = state.execute("SELECT min(fetched), max(fetched) FROM documents WHERE known").fetchone()
    if first is None:
        return []
    steps: dict[int, Figures] = {}
    tokens: Counter[str] = Counter()
    rows = state.execute(
        "SELECT CAST((fetched - ?) / ? AS INTEGER), language, sum(tokens), max(fetched) FROM documents "
        "WHERE known GROUP BY 1, 2 ORDER BY 4",
        (first, (last - first + 0.001) / GROWTH_STEPS),
    )
    for step, language, added, moment in rows:
        tokens[language] += added
        steps[step] = {"time": _moment(moment, "milliseconds"), "tokens": dict(tokens)}
    return list(steps.values())


def _hosts(db: sqlite3.Connection, state: sqlite3.Connection | None) -> list[Figures]:
    query = f"SELECT host, count(*), sum(tokens) FROM documents GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT {TOP_HOSTS}"
    hosts = {row["host"]: row | {"judged": 0, "useful": 0} for row in _rows(db, query, "host", "documents", "tokens")}
    crawled = state.execute("SELECT origin, judged, useful FROM hosts WHERE judged") if state else ()
    for origin, judged, useful in crawled:
        if row := hosts.get(_host(origin)):
            row["judged"] += judged
            row["useful"] += useful
    return list(hosts.values())


def _records(state: sqlite3.Connection | None) -> Figures:
    """What only the state knows: the text that is not in the language files, and how the corpus was made."""
    if state is None:
        return {"unknown": {}, "dropped": {"addresses": {}, "paragraphs": {}}, "queued": 0, "runs": []}

    def counts(kind: str) -> dict[str, int]:
        return dict(state.execute("SELECT name, n FROM counts WHERE kind = ? AND n > 0 ORDER BY n DESC", (kind,)))

    unknown = "SELECT language, count(*), sum(tokens) FROM documents WHERE NOT known GROUP BY 1 ORDER BY 2 DESC"
    fates = {name: n for name, n in counts("fates").items() if name not in (Fate.STORED, Fate.UNKNOWN_LANGUAGE)}
    return {
        "unknown": {closest: {"documents": n, "tokens": tokens} for closest, n, tokens in state.execute(unknown)},
        "dropped": {"addresses": fates, "paragraphs": counts("paragraphs")},
        "queued": counts("totals").get("queued", 0),
        "runs": [
            {"started": _moment(started), "ended": _moment(ended) if ended else None, **json.loads(description)}
            for started, ended, description in state.execute("SELECT started, ended, description FROM runs ORDER BY id")
        ],
    }


def _rows(db: sqlite3.Connection, query: str, *names: str) -> list[Figures]:
    return [dict(zip(names, row, strict=True)) for row in db.execute(query)]


def _moment(seconds: float, precision: str = "seconds") -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec=precision).replace("+00:00", "Z")

"""Which encoding a document's bytes are in.

Plain cases are settled by rule. Otherwise the byte frequencies of each language in each encoding make a short list, and
the word models read a sample of the text in each encoding on it.
"""

import codecs
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rpavouk.language import facts
from rpavouk.language.encoding import _bytes
from rpavouk.language.models import Scorer
from rpavouk.language.models.frq import Counts
from rpavouk.language.models.table import Model
from rpavouk.language.tuning import EncodingTuning

SHORT_TEXT = 240  # bytes that are read whole
_MARKS = [
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_ANY_MARK = tuple(mark for mark, _ in _MARKS)
_ESCAPES = [(b"\x1b$)C", "iso2022_kr"), (b"\x1b$(D", "iso2022_jp_ext"), (b"\x1b(I", "iso2022_jp_ext")]
_ESCAPES += [(b"\x1b$B", "iso2022_jp"), (b"\x1b$@", "iso2022_jp")]
_WIDE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")
_NOT_ASCII_BASED = ("utf-16", "utf-32", "iso2022")


class _SymbolCosts(dict[str, tuple[float, float, float]]):
    """A character that is no letter: its cost in nats beside no letter, beside one, and between two."""

    def __missing__(self, character: str) -> tuple[float, float, float]:
        category = unicodedata.category(character)
        if category[0] == "M":
            costs = (12.0, 0.0, 0.0)  # the word models count it
        elif character in "’、。，「」・：（）！？":
            costs = (6, 4, 4)
        elif character in "\xa0–—…·\xad\u3000،؛؟":
            costs = (5, 7, 9)
        elif character in "„“”‘«»¿¡":
            costs = (7, 5, 14)
        elif character in "€£°§©®™•№´ºª²½±×":
            costs = (7, 9, 14)
        elif category[0] == "C" or character == "\ufffd":
            costs = (22, 22, 22)
        else:
            costs = (11, 14, 18)
        self[character] = costs
        return costs


class _Reading(NamedTuple):
    cost: float
    codec: str
    text: str


class Encodings:
    def __init__(
        self,
        scorer: Scorer,
        models: Sequence[tuple[int, Model, float]],
        fits: Callable[[str], bool],
        tuning: EncodingTuning,
    ) -> None:
        """`models` have their number and their prior cost. `fits` tells whether a text is in a known language."""
        self._scorer, self._fits, self._tuning = scorer, fits, tuning
        self._symbols = _SymbolCosts()
        self._languages = {number: model.language for number, model, _ in models}
        self._everyone = {number: prior for number, _, prior in models}
        self._users: defaultdict[str, dict[int, float]] = defaultdict(dict)
        self._pairs: list[tuple[str, int]] = []
        rows = []
        for number, model, prior in models:
            for codec, costs in model.encodings.items():
                if not codec.startswith(("utf-8", *_NOT_ASCII_BASED)):
                    self._users[codec][number] = prior + tuning.rare_encoding * (codec not in facts.encodings().common)
                    self._pairs.append((codec, number))
                    rows.append(costs)
        self._byte_costs = bytes.fromhex("".join(rows))

    def choose(self, data: bytes, declared: Sequence[str] = (), favoured: str | None = None) -> str:
        """A byte order mark gives a codec that removes it. `favoured` is a language that breaks ties."""
        if data.startswith(_ANY_MARK):
            return next(codec for mark, codec in _MARKS if data.startswith(mark))
        if b"\0" in data[:4096] and (codec := self._wide(data)):
            return codec
        if data.isascii():
            escaped = next((codec for escape, codec in _ESCAPES if escape in data), None) if b"\x1b" in data else None
            return escaped or (data.find(b"\x04") > 0 and self._wide(data)) or "utf-8"
        sound, faults, is_beyond_chance = _bytes.survey_utf8(data)
        if sound >= 3 * faults + 2 if faults else is_beyond_chance or "utf-8" in declared:
            return "utf-8"
        usable = [codec for codec in declared if not codec.startswith(_NOT_ASCII_BASED)]
        bonuses = dict.fromkeys(usable, self._tuning.declared)
        if faults <= sound + 2 or "utf-8" in bonuses:
            bonuses["utf-8"] = 0 if faults else self._tuning.valid_utf8
        return self._weigh(data, bonuses, favoured)

    def _weigh(self, data: bytes, bonuses: Mapping[str, float], favoured: str | None) -> str:
        """The codecs with a bonus are tried whatever the byte frequencies say."""
        sample = data.replace(b"\n", b" ") if len(data) <= SHORT_TEXT else _bytes.sample(data)
        readings: list[_Reading] = []
        symbol_costs: dict[str, float] = {}
        for codec in (candidates := dict.fromkeys([*bonuses, *self._short_list(sample)])):
            text, cost = sample.decode(codec, "replace").replace("\ufffd\n", " "), -bonuses.get(codec, 0.0)
            if len(candidates) > 1:
                if text not in symbol_costs:
                    symbol_costs[text] = _bytes.case_and_symbol_cost(text, self._symbols, self._tuning)
                users = self._everyone if codec in bonuses else self._users[codec]
                cost += self._word_cost(text, users, favoured) + symbol_costs[text]
            readings.append(_Reading(cost, codec, text))
        best = min(readings, key=lambda reading: reading.cost)
        sound = [
            codec
            for _, codec, text in readings
            if bonuses.get(codec) and text.replace("\n", "").isprintable() and "\ufffd" not in text
        ]
        # Ideographs in UTF-16 have no NUL, but any few dozen of them have a control byte.
        may_be_wide = len(data) % 2 == 0 and len(data) >= 16 and (len(data) < 200 or _CONTROL.search(data, 0, 1024))
        if best.codec in bonuses or not (sound or may_be_wide) or self._fits(best.text):
            return best.codec
        # No model knows this text, so none can overrule a declaration that decodes.
        return sound[0] if sound else self._wide(data, must_fit=True) or best.codec

    def _word_cost(self, text: str, users: dict[int, float], favoured: str | None = None) -> float:
        handicaps = list(users.values())
        if favoured:
            handicaps = [prior - self._tuning.hint * (self._languages[n] == favoured) for n, prior in users.items()]
        return _bytes.word_costs(self._scorer, unicodedata.normalize("NFC", text), list(users), handicaps)[0]

    def _short_list(self, sample: bytes) -> list[str]:
        high, costs = _bytes.byte_costs(sample, self._byte_costs)
        reach = min(costs, default=0) + 12 + 0.4 * high
        ranked = sorted((cost, index) for index, cost in enumerate(costs) if cost <= reach)
        listed = list(dict.fromkeys([self._pairs[index][0] for _, index in ranked]))[: 30 if high < 20 else 8]
        # Of encodings that read alike, the first stands; Windows ones are the safer guess for the rest of the text.
        return sorted(listed, key=lambda codec: not codec.startswith("cp125")) or ["cp1252"] * (not self._pairs)

    def _wide(self, data: bytes, *, must_fit: bool = False) -> str | None:
        """UTF-16 or UTF-32 without a byte order mark, if that reads better than single bytes with stray controls."""
        head = data[:1024]
        controls = len(head) - len(head.translate(None, bytes(range(9))))
        if not must_fit and controls * 200 < len(head):
            return None
        rivals = [] if must_fit else ["utf-8", "cp1252", "cp1251"]
        readings = []
        for codec in (*_WIDE, *rivals):
            text = head.decode(codec, "replace")
            cost = _bytes.case_and_symbol_cost(text, self._symbols, self._tuning)
            readings.append(_Reading(cost + self._word_cost(text, self._everyone), codec, text))
        best = min(readings)
        return best.codec if best.codec in _WIDE and (not must_fit or self._fits(best.text)) else None

    def of_model(self, counts: Counts, language: str) -> str | None:
        """The encoding of a byte model, if its bytes above 127 are about as frequent as some known model's."""
        numbers = {byte: counts.get(bytes([byte]), 0) for byte in range(128, 256)}
        total = sum(numbers.values())
        text = b"".join([bytes([byte]) * -(-number * 20_000 // total) for byte, number in numbers.items() if number])
        high, costs = _bytes.byte_costs(text, self._byte_costs)
        pairs = list(zip(costs, self._pairs, strict=True))
        own = [pair for pair in pairs if self._languages[pair[1][1]] == language]
        cost, (codec, _) = min(own or pairs, key=lambda pair: pair[0])
        entropy = -sum(n / total * math.log(n / total) for n in numbers.values() if n)
        return codec if cost / high < entropy + (1.0 if own else 0.3) else None

"""The language scorer in plain Python, to compare the kernels with. Costs are in units of 1 / NAT."""

import math
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rpavouk.language import facts
from rpavouk.language.models import table as layout
from rpavouk.language.models.table import NAT
from rpavouk.language.tuning import TUNING

RULES = facts.read("characters")
PLAIN, CAPITAL, CODE = range(3)
T = TUNING.passages


# Words


class Word(NamedTuple):
    start: int
    end: int
    letters: str
    shape: int
    size: int


def is_in(character, ranges):
    return any(first <= ord(character) <= last for first, last in RULES[ranges])


@cache
def script_of(character):
    """None for what is no letter."""
    if unicodedata.category(character)[0] not in "LM" or is_in(character, "not_letters"):
        return None
    return next((script for script in ("ideographs", "unspaced") if is_in(character, script)), "spaced")


def lower(text):
    return "".join(character.lower()[0] for character in text)


def is_code_mark(character):
    return character in RULES["code_marks"] or character.isdecimal()


def touches_code(before, after, second):
    goes_on = second == ")" or is_code_mark(second) or (script_of(second) and not second.isupper())
    return is_code_mark(before) or is_code_mark(after) or (after in ".:(" and second.isascii() and goes_on)


def next_word(text, start):
    start = next((at for at in range(start, len(text)) if script_of(text[at])), None)
    if start is None:
        return None
    first, end, padded = text[start], start, text + "  "
    longest = {"ideographs": 1, "unspaced": 3, "spaced": math.inf}[script_of(first)]
    while script_of(padded[end]) == script_of(first) and end - start < longest:
        end += 1
    letters = lower(text[start:end])[: layout.MAX_LETTERS]
    size = 3 * len(letters) if is_in(first, "ideographs") or is_in(first, "syllables") else len(letters) + 1
    if letters[0].isascii() and touches_code(padded[start - 1], padded[end], padded[end + 1]):
        while " " < lower(padded[end]) < "\x80":
            end += 1
        return Word(start, end, letters, CODE, size)
    return Word(start, end, letters, CAPITAL if first.isupper() else PLAIN, size)


def words(text):
    at = 0
    while word := next_word(text, at):
        yield word
        at = word.end


# Their costs


def hashed(symbols, key=0):
    for symbol in symbols:
        key = (key ^ symbol) * layout.KEY_MULTIPLIER % 2**64
        key = (key ^ key >> layout.KEY_SHIFT) * layout.KEY_MULTIPLIER % 2**64
    return key


def look_up(table, key):
    """The key's (model, byte) entries, and its row if it has one."""
    bucket, tag = divmod(key >> (48 - table.bits), 2**16)
    values = [e % 2**16 for e in table.entries[table.offsets[bucket] : table.offsets[bucket + 1]] if e >> 16 == tag]
    entries = [divmod(value, 256) for value in values]
    for at, (model, byte) in enumerate(entries):
        if model == layout.DENSE:
            number = byte * 2**16 + values[at + 1]
            return entries[:at], table.rows[number * table.width : (number + 1) * table.width]
    return entries, []


def table_costs(table, letters):
    symbols = [layout.START, *(letters.encode() if table.of_bytes else map(ord, letters)), layout.END]
    costs = [round(NAT * layout.UNSEEN_SYMBOL) * (len(symbols) - 1)] * table.width
    for length in range(1, table.order + 1):
        for start in range(len(symbols) - length + 1):
            entries, row = look_up(table, hashed(symbols[start : start + length]))
            for model, byte in entries:
                costs[model] += byte - 256 if byte > 127 else byte
            for model, weight in enumerate(row):
                costs[model] += weight
    for model, cost in look_up(table, hashed(map(ord, letters), layout.WORD_SEED))[0]:
        costs[model] = min(costs[model], cost)
    return costs


# Passages and documents


@dataclass
class Passage:
    paragraph: int
    words: int
    size: int
    scale: float
    excess: float
    weight: float
    code_weight: float
    costs: dict  # of the near languages, above the cheapest
    cap: int  # the cost of the others
    language: str | None = None
    is_sure: bool = True

    @property
    def candidates(self):
        return sorted(self.costs, key=self.costs.get)[:6]

    def cost(self, language):
        """Five languages have their own cost, and all others a nat more than the sixth."""
        if language in self.candidates[:5]:
            return self.costs[language]
        return (self.costs[self.candidates[5]] if len(self.costs) > 5 else self.cap) + NAT


class Reference:
    def __init__(self, tables, models):
        """`models` is the ModelSet of the tables. Its scorer is not used."""
        self.tables, self.models = tables, models
        self.language_of = {column: model.language for column, model in models.active.items()}
        self.row = cache(self.row)

    def row(self, letters):
        """A word's least cost, and each active column's above that, in a byte."""
        costs = [cost for table in self.tables for cost in table_costs(table, letters)]
        least = min(costs[column] for column in self.language_of)
        return max(least, 0), {column: min(costs[column] - least, 255) for column in self.language_of}

    def cost(self, word, column):
        least, above = self.row(word.letters)
        return least + above[column]

    def allowance(self, column):
        return T.trigram_model_allowance if self.models.column_tables[column].of_bytes else T.word_model_allowance

    def z_score(self, word, column):
        if word.shape == CODE:
            return T.code_z
        mean, deviation = self.models.active[column].expected[2 * len(word.letters) - 2 :][:2]
        return min(max((self.cost(word, column) - mean) / deviation, T.min_z), T.max_z)

    def score(self, read):
        """Each column's total, the most that one could be, and the excess and weight of the cheapest one's fit."""
        caps = [NAT * T.word_caps[word.shape] for word in read]
        if read[0].shape == CAPITAL:
            caps[0] = NAT * T.word_caps[PLAIN]
        if len(read) <= T.few_words:
            caps = [2 * cap if word.shape == PLAIN else cap for word, cap in zip(read, caps, strict=True)]
        rows = [self.row(word.letters)[1] for word in read]
        totals = {
            column: NAT * penalty + sum(min(row[column], cap) for row, cap in zip(rows, caps, strict=True))
            for column, penalty in self.models.penalties.items()
        }
        best = min(totals, key=totals.get)
        excess = sum(T.z_weights[word.shape] * (self.z_score(word, best) - self.allowance(best)) for word in read)
        return totals, sum(caps), excess, sum(T.z_weights[word.shape] for word in read)

    def is_settled(self, read):
        if len(read) < T.first_check or (len(read) - T.first_check) % T.check_every:
            return False
        totals, _, excess, weight = self.score(read)
        best = min(totals, key=totals.get)
        others = [total for column, total in totals.items() if self.language_of[column] != self.language_of[best]]
        lead = min(others, default=math.inf) - totals[best]
        return excess < -T.settled_z * math.sqrt(weight) and lead >= NAT * T.settled_lead

    def passages(self, text, paragraph):
        start = 0
        while next_word(text, start):
            end = start + T.passage_characters if len(text) - start > T.longest_passage else len(text)
            read, at = [], start
            while at < end and len(read) < 200 and not self.is_settled(read):
                word = next_word(text, at)
                read += [word] if word else []
                at = word.end if word else len(text)
            yield self.passage(text, paragraph, read, start, at, end)
            if at < end:
                skipped = next_word(text, end)
                at = skipped.end if skipped else len(text)
            start = at

    def passage(self, text, paragraph, read, start, at, end):
        """The words `read` lie between `start` and `at`, in a passage that runs on to `end`."""
        totals, ceiling, excess, weight = self.score(read)
        size = read_size = sum(word.size for word in read)
        if at < end:
            size = read_size * (end - start) // (at - start)

        bounds = [start, *(bound for word in read for bound in (word.start, word.end)), at]
        gaps = "".join(text[left:right] for left, right in zip(bounds[::2], bounds[1::2], strict=True))
        digits, operators = sum(map(str.isdecimal, gaps)), sum(map(gaps.count, RULES["operators"]))
        is_code = operators > max(len(read) / T.words_per_operator, 1)
        if is_code or digits > T.digits_per_letter * read_size + T.free_digits:
            weight = len(read) + T.non_text_words
            excess = T.non_text_excess * weight

        lowest = min(totals.values())
        cap = max(min(NAT * T.vote_cap, ceiling - lowest), 1)
        costs = {}
        for column, total in totals.items():
            if total - lowest < cap:
                language = self.language_of[column]
                costs[language] = min(costs.get(language, cap), total - lowest)
        code_weight = T.z_weights[CODE] * sum(word.shape == CODE for word in read)
        scale = min(size / read_size, T.max_scale)
        return Passage(paragraph, len(read), size, scale, excess, weight, code_weight, costs, cap)

    def entry_cost(self, language):
        if language in facts.LINGUA_FRANCAS:
            return round(NAT * T.enter_lingua_franca)
        return round(NAT * (T.enter_other + T.prior_weight * self.models.language_priors[language]))

    def assign(self, passages, main):
        for passage in passages:
            if passage.excess > T.passage_z_limit * math.sqrt(passage.weight):
                passage.is_sure = passage.words >= T.unknown_words
                continue
            options = [(passage.cost(main), main)]
            if passage.words >= T.switch_words:
                options += [(passage.costs[each] + self.entry_cost(each), each) for each in passage.candidates]
            passage.language = cheapest(options)
            first, *others = passage.candidates
            lead = passage.costs[others[0]] if others else passage.cap
            passage.is_sure = passage.language != main or (first == main and lead > NAT * T.context)

        sure = {index: each.language for index, each in enumerate(passages) if each.is_sure and each.language}
        for index, passage in enumerate(passages):
            if not passage.is_sure:
                before = [main, *(language for at, language in sure.items() if at < index)][-1]
                after = next((language for at, language in sure.items() if at > index), main)
                context = NAT * T.context if before == after != main else -NAT * T.context
                options = [(passage.cost(main) + context, main), *((passage.cost(n), n) for n in (before, after))]
                passage.language = cheapest(options)

    def pooled_z_scores(self, passages):
        excess, weight = Counter(), Counter()
        for each in passages:
            is_near = each.language or each.excess < T.pooled_excess * each.weight
            if is_near and each.code_weight < T.pooled_code_share * each.weight:
                language = each.language or each.candidates[0]
                excess[language] += each.scale * (each.excess - each.code_weight * (T.code_z - self.allowance(0)))
                weight[language] += each.scale * (each.weight - each.code_weight)
        return {language: excess[language] / math.sqrt(weight[language]) for language in weight}

    def classify(self, paragraphs, hints=()):
        """What PassageClassifier.classify gives, with names for numbers."""
        passages = [passage for index, text in enumerate(paragraphs) for passage in self.passages(text, index)]
        votes = {
            language: round(NAT * prior) - NAT * T.hint * hints.count(language)
            for language, prior in self.models.language_priors.items()
        }
        for passage in passages:
            for language, cost in passage.costs.items():
                votes[language] += max(1, passage.size / T.vote_size) * (cost - passage.cap)
        elected = min(votes, key=votes.get)
        self.assign(passages, elected)

        z_scores, sizes = self.pooled_z_scores(passages), Counter()
        for passage in passages:
            if z_scores.get(passage.language, 0) > T.document_z_limit:
                passage.language = None
            sizes[passage.language] += passage.size
        shares = {language: size / sizes.total() for language, size in sizes.items() if language}
        main = max([elected, *sorted(shares)], key=sizes.__getitem__)

        rivals = [language for language in votes if language == main or language not in shares]
        odds = sum(math.exp(min((votes[main] - votes[rival]) / (NAT * T.temperature), 30)) for rival in rivals)
        z_over_limit = z_scores[main] - T.document_z_limit if main in z_scores else 0 if main in shares else 10
        running_words = sum(passage.words for passage in passages if passage.words >= T.running_words)
        languages = [majority([p for p in passages if p.paragraph == n], elected) for n in range(len(paragraphs))]
        return main, 1 / odds, z_over_limit, running_words, shares, languages


def cheapest(options):
    """The language of the first (cost, language) with the lowest cost."""
    return min(options, key=lambda option: option[0])[1]


def majority(passages, default):
    leader, lead = default, 0
    for passage in passages:
        lead += passage.size if passage.language == leader else -passage.size
        if lead < 0:
            leader, lead = passage.language, -lead
    return leader

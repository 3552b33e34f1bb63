"""The language of each paragraph of a document, in four passes over its passages.

1. `read_passage` sums the costs of a passage's words under every model, and votes for the document's main language.
2. `assign` gives each passage a language: the main one, unless there is clear evidence for another.
3. `pool_fits` tests all the passages of each language together, which is what tells an untrained neighbour.
4. `conclude` finds each paragraph's language and each language's share.

tuning.py explains the tuned numbers. tests/language/reference.py does the same in plain Python.
"""

cimport cython
from libc.math cimport exp, sqrt
from libc.stdint cimport int16_t, uint8_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy, memset

from rpavouk.language.models._scorer cimport MAX_COLUMNS, NAT, Scorer
from rpavouk.language.models._words cimport CAPITAL, CODE, PLAIN, SHAPES, Text, Word, next_word, open_text

cdef enum:  # in place of a language's number
    UNKNOWN = -1
    UNSURE = -2  # it will follow its neighbours

cdef enum:
    MAX_LANGUAGES = MAX_COLUMNS
    MAX_WORDS = 200  # read of one passage
    CANDIDATES = 6  # languages remembered for a passage; the others are taken to be a little worse than the last
    FIRST_ROOM = 64  # passages
    INACTIVE = 1800 * NAT  # the penalty of a column that is not in use
    FAR = 30000  # more than any total of a model in use
    FAR_BITS = 0x7000  # setting these puts a total out of the running, without a branch
    NO_FIT = 10  # the z-score over the limit of a language that has no text
    NEGLIGIBLE_EXPONENT = 12  # odds below e to the minus this are left out of a probability
    MAX_EXPONENT = 30

cdef struct Tuning:  # the fields of PassageTuning that are needed here, with costs in units of 1 / NAT
    int longest_passage, passage_characters, few_words, first_check, check_every, settled_lead
    uint8_t word_caps[SHAPES]
    float settled_z, max_scale
    int digits_per_letter, free_digits, words_per_operator, non_text_excess, non_text_words
    int vote_cap, switch_words, context
    double vote_size, hint
    float passage_z_limit, document_z_limit, min_z, max_z, code_z, pooled_excess, pooled_code_share
    float z_weights[SHAPES]
    int unknown_words, running_words
    float temperature

cdef struct Fit:  # of some words to a model
    float excess  # the weighted sum of their z-scores, less the model's allowance for each
    float weight

cdef struct Tally:  # the words of a passage that have been read so far
    int count, size
    int ceiling  # the total of a model that knows none of them
    float code_weight  # the part of their weight that is in code-like words
    int best  # the cheapest column when they were last compared
    int fitted  # how many of them the next two sums hold, for that column
    float z_sum, weight
    int least[MAX_WORDS]
    uint8_t lengths[MAX_WORDS]
    uint8_t shapes[MAX_WORDS]
    int16_t totals[MAX_COLUMNS]

cdef struct Passage:
    Py_ssize_t paragraph
    int words  # that were read
    int size  # of the whole passage, estimated from those
    float scale  # how many times the words read count for it
    Fit fit  # to its cheapest model
    float code_weight
    int16_t candidates[CANDIDATES]  # the cheapest languages
    int16_t costs[CANDIDATES]  # theirs, above the first one's
    int language
    int language_before  # that of the last sure passage before it


@cython.final
@cython.auto_pickle(False)
cdef class PassageClassifier:
    cdef Scorer scorer
    cdef Tuning tuning
    cdef int language_count
    cdef int16_t column_languages[MAX_COLUMNS]
    cdef int16_t column_penalties[MAX_COLUMNS]
    cdef float column_allowances[MAX_COLUMNS]
    cdef int priors[MAX_LANGUAGES]
    cdef int entry_costs[MAX_LANGUAGES]
    cdef int16_t language_costs[MAX_LANGUAGES]  # scratch space of `rank`; all FAR between its calls
    cdef uint8_t *rows  # the scorer's row for each word of the tally

    def __init__(
        self, Scorer scorer, tuning, *, column_languages, column_penalties, column_allowances, priors, entry_costs
    ):
        self.scorer, self.language_count = scorer, len(priors)
        self.tuning = tuning._replace(
            word_caps=[round(NAT * cap) for cap in tuning.word_caps],
            settled_lead=round(NAT * tuning.settled_lead),
            vote_cap=round(NAT * tuning.vote_cap),
            context=round(NAT * tuning.context),
            hint=NAT * tuning.hint,
            temperature=NAT * tuning.temperature,
        )._asdict()
        for column in range(scorer.width):
            self.column_languages[column] = column_languages.get(column, UNKNOWN)
            self.column_penalties[column] = (
                round(NAT * column_penalties[column]) if column in column_penalties else INACTIVE
            )
            self.column_allowances[column] = column_allowances[column]
        for language in range(self.language_count):
            self.priors[language] = round(NAT * priors[language])
            self.entry_costs[language] = round(NAT * entry_costs[language])
            self.language_costs[language] = FAR
        self.rows = <uint8_t *>malloc(MAX_WORDS * scorer.width)
        if not self.rows:
            raise MemoryError

    def __dealloc__(self):
        free(self.rows)

    def classify(self, paragraphs, hints):
        cdef float votes[MAX_LANGUAGES]  # costs, so the lowest wins
        cdef Passage *passages = NULL
        cdef Py_ssize_t count = 0, room = 0, index
        cdef Text text
        cdef int main_language
        memset(votes, 0, self.language_count * sizeof(float))
        try:
            for index, paragraph in enumerate(paragraphs):
                open_text(&text, <str?>paragraph)
                while True:
                    if count == room:
                        room = 2 * room + FIRST_ROOM
                        passages = resized(passages, room)
                    if not self.read_passage(&text, &passages[count], votes):
                        break
                    passages[count].paragraph = index
                    count += 1
            main_language = self.elect(votes, hints)
            self.assign(passages, count, main_language)
            return self.conclude(passages, count, len(paragraphs), main_language, votes)
        finally:
            free(passages)

    # Pass 1: reading

    cdef bint read_passage(self, Text *text, Passage *passage, float *votes) except -1:
        """Score the next passage, as far as is needed to be sure of it. False if the text has no more words."""
        cdef Tally tally
        cdef Word word
        cdef Text before = text[0]
        cdef Py_ssize_t start = text.at, end = text.end
        if start >= end:
            return False
        if end - start > self.tuning.longest_passage:
            end = start + self.tuning.passage_characters
        self.read_words(text, end, &tally)
        if not tally.count:
            return False

        passage.words, passage.size, passage.scale = tally.count, tally.size, 1
        passage.fit, passage.code_weight = self.fit_of(&tally), tally.code_weight
        if self.is_non_text(&tally, text.digits - before.digits, text.operators - before.operators):
            passage.fit.weight = tally.count + self.tuning.non_text_words
            passage.fit.excess = self.tuning.non_text_excess * passage.fit.weight
        if text.at < end:  # the rest is skipped
            passage.size = tally.size * (end - start) // (text.at - start)
            passage.scale = min(passage.size / <float>tally.size, self.tuning.max_scale)
            text.at = end
            if end < text.end:
                next_word(text, &word)  # perhaps half of one
        self.rank(&tally, passage, votes)
        return True

    cdef inline int read_words(self, Text *text, Py_ssize_t end, Tally *tally) except -1:
        """Tally the words up to `end`, or until they settle the language. The first may lie beyond `end`."""
        cdef Word word
        cdef int next_check = self.tuning.first_check
        tally.count = tally.size = tally.ceiling = 0
        tally.code_weight, tally.best = 0, -1
        memcpy(tally.totals, self.column_penalties, self.scorer.width * sizeof(int16_t))
        while (text.at < end or not tally.count) and tally.count < MAX_WORDS and next_word(text, &word):
            self.add_word(tally, &word)
            if tally.count == next_check:
                self.compare(tally)
                if self.is_settled(tally):
                    return 0
                next_check += self.tuning.check_every
        if tally.count:
            if tally.count <= self.tuning.few_words:
                self.double_caps(tally)
            self.compare(tally)
        return 0

    cdef inline void add_word(self, Tally *tally, const Word *word) noexcept:
        cdef int width = self.scorer.width, index = tally.count, column
        cdef const uint8_t *row = self.scorer.row(word, &tally.least[index])
        cdef bint opens_passage = word.shape == CAPITAL and index == 0  # then its capital does not make it a name
        cdef uint8_t cap = self.tuning.word_caps[PLAIN if opens_passage else word.shape]
        memcpy(self.rows + index * width, row, width)
        for column in range(width):
            tally.totals[column] += row[column] if row[column] < cap else cap
        tally.lengths[index], tally.shapes[index] = word.length, word.shape
        if word.shape == CODE:
            tally.code_weight += self.tuning.z_weights[CODE]
        tally.size += word.size
        tally.ceiling += cap
        tally.count += 1

    cdef inline void double_caps(self, Tally *tally) noexcept:
        """Add what the plain words cost between the cap and twice the cap."""
        cdef int width = self.scorer.width, index, column
        cdef uint8_t cap = self.tuning.word_caps[PLAIN]
        cdef const uint8_t *row
        for index in range(tally.count):
            if tally.shapes[index] == PLAIN:
                row = self.rows + index * width
                tally.ceiling += cap
                for column in range(width):
                    tally.totals[column] += min(max(row[column] - cap, 0), cap)

    cdef inline void compare(self, Tally *tally) noexcept:
        """Find the cheapest column, and bring the sum of the words' z-scores under it up to date."""
        cdef int width = self.scorer.width, best = cheapest(tally.totals, width), index, shape, cost
        cdef float z_score
        if best != tally.best:
            tally.best, tally.fitted, tally.z_sum, tally.weight = best, 0, 0, 0
        for index in range(tally.fitted, tally.count):
            shape = tally.shapes[index]
            if shape == CODE:
                z_score = self.tuning.code_z
            else:
                cost = tally.least[index] + self.rows[index * width + best]
                z_score = self.scorer.z_score(best, tally.lengths[index], cost)
                z_score = min(max(z_score, self.tuning.min_z), self.tuning.max_z)
            tally.weight += self.tuning.z_weights[shape]
            tally.z_sum += self.tuning.z_weights[shape] * z_score
        tally.fitted = tally.count

    cdef inline Fit fit_of(self, const Tally *tally) noexcept:
        return Fit(excess=tally.z_sum - tally.weight * self.column_allowances[tally.best], weight=tally.weight)

    cdef inline bint is_settled(self, const Tally *tally) noexcept:
        """Whether the words fit the best model well, and every other language is far behind."""
        cdef Fit fit = self.fit_of(tally)
        cdef int16_t runner_up = FAR, own = self.column_languages[tally.best], total
        cdef int column
        if not fit.excess < -self.tuning.settled_z * sqrt(fit.weight):
            return False
        for column in range(self.scorer.width):
            total = tally.totals[column] | (self.column_languages[column] == own) * FAR_BITS
            runner_up = min(runner_up, total)
        return runner_up - tally.totals[tally.best] >= self.tuning.settled_lead

    cdef inline bint is_non_text(self, const Tally *tally, Py_ssize_t digits, Py_ssize_t operators) noexcept:
        """Whether the words stand among numbers, or in program code."""
        if digits > self.tuning.digits_per_letter * tally.size + self.tuning.free_digits:
            return True
        return operators > 1 and self.tuning.words_per_operator * operators > tally.count

    cdef void rank(self, const Tally *tally, Passage *passage, float *votes) noexcept:
        """Note the passage's candidates, and cast its votes.

        Most languages are as far off as a passage can put them. So those get nothing, and the near ones a bonus.
        """
        cdef int16_t near[MAX_COLUMNS]
        cdef int16_t *costs = self.language_costs
        cdef int lowest = tally.totals[tally.best]
        cdef int cap = max(min(self.tuning.vote_cap, tally.ceiling - lowest), 1)
        cdef float vote_count = max(1.0, passage.size / self.tuning.vote_size)
        cdef int near_count = 0, column, language, place, index, cost
        for column in range(self.scorer.width):
            if tally.totals[column] < lowest + cap and self.column_languages[column] >= 0:
                language = near[near_count] = self.column_languages[column]
                near_count += costs[language] == FAR  # a language may have several models
                costs[language] = min(costs[language], tally.totals[column] - lowest)
        for place in range(CANDIDATES):
            passage.candidates[place], passage.costs[place] = near[0] if near_count else 0, cap
        for index in range(near_count):
            language = near[index]
            cost, costs[language] = costs[language], FAR
            votes[language] += vote_count * (cost - cap)
            insert_candidate(passage, language, cost)

    cdef int elect(self, float *votes, hints) except -1:
        """Add the hints and priors to the votes, and return the winner."""
        cdef int language, winner = 0
        for language in hints:
            if 0 <= language < self.language_count:
                votes[language] -= self.tuning.hint
        for language in range(self.language_count):
            votes[language] += self.priors[language]
            if votes[language] < votes[winner]:
                winner = language
        return winner

    # Pass 2: assigning

    cdef void assign(self, Passage *passages, Py_ssize_t count, int main_language) noexcept:
        """Give each passage a language. Those that are unsure alone follow the sure ones around them."""
        cdef Passage *passage
        cdef Py_ssize_t index
        cdef int before = main_language, after = main_language
        for index in range(count):
            passage = &passages[index]
            passage.language, passage.language_before = self.language_alone(passage, main_language), before
            if passage.language >= 0:
                before = passage.language
        for index in range(count - 1, -1, -1):
            passage = &passages[index]
            if passage.language == UNSURE:
                passage.language = self.language_in_context(passage, main_language, after)
            elif passage.language != UNKNOWN:
                after = passage.language

    cdef inline int language_alone(self, const Passage *passage, int main_language) noexcept:
        """A language, UNKNOWN or UNSURE."""
        cdef int best = main_language, lowest = cost_of(passage, main_language), place, cost
        if exceeds(passage.fit, self.tuning.passage_z_limit):
            return UNKNOWN if passage.words >= self.tuning.unknown_words else UNSURE
        if passage.words >= self.tuning.switch_words:
            for place in range(CANDIDATES):
                cost = passage.costs[place] + self.entry_costs[passage.candidates[place]]
                if cost < lowest:
                    best, lowest = passage.candidates[place], cost
        if best != main_language:
            return best
        if passage.candidates[0] == main_language and passage.costs[1] > self.tuning.context:
            return main_language
        return UNSURE

    cdef inline int language_in_context(self, const Passage *passage, int main_language, int after) noexcept:
        """The main language or a neighbour's. The main one is favoured, unless both neighbours agree on another."""
        cdef int best = main_language, lowest = cost_of(passage, main_language), language, cost
        cdef bint is_surrounded = passage.language_before == after and after != main_language
        lowest += self.tuning.context if is_surrounded else -self.tuning.context
        for language in (passage.language_before, after):
            cost = cost_of(passage, language)
            if cost < lowest:
                best, lowest = language, cost
        return best

    # Pass 3: pooling

    cdef void pool_fits(self, const Passage *passages, Py_ssize_t count, Fit *fits) noexcept:
        """Sum the fit of each language's passages. Code says nothing of a language, so it is taken out."""
        cdef float code_excess = self.tuning.code_z - self.column_allowances[0]
        cdef const Passage *passage
        cdef Py_ssize_t index
        cdef Fit *fit
        memset(fits, 0, self.language_count * sizeof(Fit))
        for index in range(count):
            passage = &passages[index]
            if passage.code_weight >= self.tuning.pooled_code_share * passage.fit.weight:
                continue
            if passage.language >= 0:
                fit = &fits[passage.language]
            elif passage.fit.excess < self.tuning.pooled_excess * passage.fit.weight:
                fit = &fits[passage.candidates[0]]
            else:
                continue
            fit.excess += passage.scale * (passage.fit.excess - passage.code_weight * code_excess)
            fit.weight += passage.scale * (passage.fit.weight - passage.code_weight)

    # Pass 4: concluding

    cdef tuple conclude(self, Passage *passages, Py_ssize_t count, Py_ssize_t paragraphs, int elected, float *votes):
        cdef Fit fits[MAX_LANGUAGES]
        cdef Py_ssize_t sizes[MAX_LANGUAGES]
        cdef Passage *passage
        cdef Py_ssize_t index, total_size = 0, running_words = 0
        cdef int language, main_language = elected
        cdef dict shares = {}
        cdef double z_over_limit

        self.pool_fits(passages, count, fits)
        memset(sizes, 0, self.language_count * sizeof(Py_ssize_t))
        for index in range(count):
            passage = &passages[index]
            if passage.language >= 0 and exceeds(fits[passage.language], self.tuning.document_z_limit):
                passage.language = UNKNOWN
            if passage.language >= 0:
                sizes[passage.language] += passage.size
            total_size += passage.size
            running_words += passage.words if passage.words >= self.tuning.running_words else 0

        for language in range(self.language_count):
            if sizes[language]:
                shares[language] = <double>sizes[language] / total_size
                if sizes[language] > sizes[main_language]:
                    main_language = language

        if fits[main_language].weight:
            z_over_limit = fits[main_language].excess / sqrt(fits[main_language].weight) - self.tuning.document_z_limit
        else:
            z_over_limit = 0 if sizes[main_language] else NO_FIT
        return (
            main_language,
            self.probability_of(main_language, votes, sizes),
            z_over_limit,
            running_words,
            shares,
            paragraph_languages(passages, count, paragraphs, elected),
        )

    cdef double probability_of(self, int main_language, const float *votes, const Py_ssize_t *sizes) noexcept:
        """The softmax of the votes. A language with passages of its own earned its votes there, and is left out."""
        cdef float temperature = self.tuning.temperature, own = votes[main_language]
        cdef double odds = 0, negligible = <double>temperature * <int>NEGLIGIBLE_EXPONENT
        cdef int language
        for language in range(self.language_count):
            if votes[language] - own < negligible and (language == main_language or not sizes[language]):
                odds += exp(min((own - votes[language]) / temperature, <float>MAX_EXPONENT))
        return 1 / odds


cdef list paragraph_languages(const Passage *passages, Py_ssize_t count, Py_ssize_t paragraphs, int default):
    """Each paragraph's language, by Boyer and Moore's majority vote among its passages, weighted by their size."""
    cdef list languages = [default] * paragraphs
    cdef const Passage *passage
    cdef Py_ssize_t index, paragraph = -1
    cdef int leader = UNKNOWN, lead = 0
    for index in range(count):
        passage = &passages[index]
        if passage.paragraph != paragraph:
            paragraph, lead = passage.paragraph, 0
        if passage.language == leader:
            lead += passage.size
        elif lead >= passage.size:
            lead -= passage.size
        else:
            leader, lead = passage.language, passage.size - lead
        languages[paragraph] = leader
    return languages


cdef Passage *resized(Passage *passages, Py_ssize_t room) except NULL:
    passages = <Passage *>realloc(passages, room * sizeof(Passage))
    if not passages:
        raise MemoryError
    return passages


cdef inline bint exceeds(Fit fit, float standard_errors) noexcept nogil:
    return fit.excess > standard_errors * sqrt(fit.weight)


cdef inline int cheapest(const int16_t *costs, int count) noexcept nogil:
    cdef int16_t lowest = FAR
    cdef int index
    for index in range(count):  # two loops, since the first can be vectorised
        lowest = min(lowest, costs[index])
    for index in range(count):
        if costs[index] == lowest:
            return index
    return 0


cdef inline void insert_candidate(Passage *passage, int language, int cost) noexcept nogil:
    cdef int place = CANDIDATES - 1
    if cost >= passage.costs[place]:
        return
    while place and passage.costs[place - 1] > cost:
        passage.candidates[place], passage.costs[place] = passage.candidates[place - 1], passage.costs[place - 1]
        place -= 1
    passage.candidates[place], passage.costs[place] = language, cost


cdef inline int cost_of(const Passage *passage, int language) noexcept nogil:
    cdef int place
    for place in range(CANDIDATES - 1):
        if passage.candidates[place] == language:
            return passage.costs[place]
    return passage.costs[CANDIDATES - 1] + NAT

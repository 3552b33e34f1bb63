"""The language of each paragraph of a document. A long paragraph is judged in several passages."""

cimport cython
from libc.math cimport exp, sqrt
from libc.stdint cimport int16_t, uint8_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy, memset

from rpavouk.language.models._scorer cimport MAX_COLUMNS, NAT, Scorer
from rpavouk.language.models._words cimport (
    CAPITAL, CODE, PLAIN, Text, Word, next_word, open_text
)

cdef enum:
    PASSAGE_CHARACTERS = 1000
    PASSAGE_WORDS = 200
    FEW_WORDS = 3
    FIRST_CHECK = 8  # words
    CHECK_EVERY = 4
    RIVALS = 6  # languages remembered for a passage; the others are taken to be no better than the last of them
    MAX_SCALE = 4  # reading stops when the words fit well, so they flatter the rest
    FAR = 30000
    UNSURE = -2
    UNKNOWN = -1

cdef struct Passage:
    Py_ssize_t paragraph
    int size, words, language, before
    float misfit, weight  # the sum of the words' misfits above the model's limit, and of their weights
    float code  # the part of the weight that is in code-like words
    float scale  # how many times more text it has than was read
    int16_t rivals[RIVALS]
    int16_t costs[RIVALS]


@cython.final
cdef class Judge:
    cdef Scorer scorer
    cdef int languages
    cdef int16_t language_of[MAX_COLUMNS]
    cdef int16_t model_prior[MAX_COLUMNS]
    cdef int16_t near_costs[MAX_COLUMNS]  # by language; FAR between passages
    cdef float limit[MAX_COLUMNS]
    cdef int prior[MAX_COLUMNS]
    cdef int entry[MAX_COLUMNS]
    cdef uint8_t caps[3]
    cdef float fit_weights[3]
    cdef int settled, context, vote_cap
    cdef float slack, paragraph_slack, temperature, code_misfit, doubt
    cdef uint8_t *rows

    def __init__(self, Scorer scorer, language_of, model_priors, limits, priors, entries, tuning):
        self.scorer, self.languages = scorer, len(priors)
        for model in range(scorer.width):
            self.language_of[model], self.limit[model] = language_of[model], limits[model]
            self.model_prior[model] = round(NAT * model_priors[model])
        for language in range(self.languages):
            self.near_costs[language] = FAR
            self.prior[language], self.entry[language] = round(NAT * priors[language]), round(NAT * entries[language])
        for shape in (PLAIN, CAPITAL, CODE):
            self.caps[shape], self.fit_weights[shape] = round(NAT * tuning.word_caps[shape]), tuning.fit_weights[shape]
        self.settled, self.context = round(NAT * tuning.settled), round(NAT * tuning.context)
        self.vote_cap, self.temperature = round(NAT * tuning.vote_cap), NAT * tuning.temperature
        self.slack, self.paragraph_slack = tuning.slack, tuning.paragraph_slack
        self.code_misfit, self.doubt = tuning.code_misfit, tuning.doubt
        self.rows = <uint8_t *>malloc(PASSAGE_WORDS * scorer.width)
        if not self.rows:
            raise MemoryError

    def __dealloc__(self):
        free(self.rows)

    cdef bint read(self, Text *text, Passage *passage, float *votes) except -1:
        """Score the next passage, as far as is needed to be sure of it. False if the text has no more words."""
        cdef int16_t totals[MAX_COLUMNS]
        cdef int least[PASSAGE_WORDS]
        cdef uint8_t lengths[PASSAGE_WORDS]
        cdef uint8_t shapes[PASSAGE_WORDS]
        cdef Word word
        cdef const uint8_t *row
        cdef uint8_t cap
        cdef Py_ssize_t start = text.at, digits = text.digits, signs = text.operators, end = text.end
        cdef int count = 0, size = 0, width = self.scorer.width, model, index, best = -1, shape
        cdef int weighed = 0, ceiling = 0
        cdef float misfit = 0, weight = 0, code = 0
        cdef int16_t rival, own
        cdef bint more = True
        if end - start > PASSAGE_CHARACTERS * 3 // 2:
            end = start + PASSAGE_CHARACTERS
        memcpy(totals, self.model_prior, width * 2)
        while more:
            more = (text.at < end or not count) and count < PASSAGE_WORDS and next_word(text, &word)
            if more:
                row = self.scorer.row(&word, &least[count])
                memcpy(self.rows + count * width, row, width)
                lengths[count], shapes[count] = word.length, word.shape
                cap = self.caps[PLAIN if word.shape == CAPITAL and not count else word.shape]
                for model in range(width):
                    totals[model] += row[model] if row[model] < cap else cap
                size += word.size
                code += self.fit_weights[CODE] * (word.shape == CODE)
                ceiling += cap
                count += 1
                if count % CHECK_EVERY or count < FIRST_CHECK:
                    continue
            if not count:
                return False
            if count <= FEW_WORDS:  # too few for one of them to be set aside as foreign
                for index in range(count):
                    if shapes[index] == PLAIN:
                        row, cap = self.rows + index * width, self.caps[PLAIN]
                        ceiling += cap
                        for model in range(width):
                            totals[model] += min(max(row[model] - cap, 0), cap)
            model = cheapest(totals, width)
            if model != best:
                best, weighed, misfit, weight = model, 0, 0, 0
            for index in range(weighed, count):
                shape = shapes[index]
                weight += self.fit_weights[shape]
                misfit += self.fit_weights[shape] * (
                    self.code_misfit if shape == CODE
                    else <float>min(max(self.scorer.z_score(
                        best, lengths[index], least[index] + self.rows[index * width + best]
                    ), -1.0), 3.0)
                )
            passage.misfit, passage.weight, weighed = misfit - weight * self.limit[best], weight, count
            if more and passage.misfit < -self.doubt * sqrt(passage.weight):
                rival, own = FAR, self.language_of[best]
                for model in range(width):
                    rival = min(rival, <int16_t>(totals[model] | (self.language_of[model] == own) * 0x7000))
                more = rival - totals[best] < self.settled
        passage.code = code
        if text.digits - digits > 2 * size + 8 or 5 * (text.operators - signs) > max(count, 5):  # numbers, or code
            passage.misfit, passage.weight = 2 * count + 4, count + 2
        passage.words, passage.size, passage.scale = count, size, 1
        if text.at < end:
            passage.size = size * (end - start) // (text.at - start)
            passage.scale = min(passage.size / <float>size, MAX_SCALE)
            text.at = end
            if end < text.end:
                next_word(text, &word)  # perhaps half of one
        self.rank(totals, totals[best], ceiling - totals[best], passage, votes)
        return True

    cdef void rank(self, const int16_t *totals, int lowest, int worst, Passage *passage, float *votes) noexcept:
        """Most languages are as far off as a passage can put them, so only the others are touched."""
        cdef int16_t near[MAX_COLUMNS]
        cdef int16_t *costs = self.near_costs
        cdef int model, language, place, index, count = 0, cost, cap = max(min(self.vote_cap, worst), 1)
        cdef float weight = max(1.0, passage.size / 40.0)
        for model in range(self.scorer.width):
            if totals[model] < lowest + cap and self.language_of[model] >= 0:
                language = near[count] = self.language_of[model]
                count += costs[language] == FAR
                costs[language] = min(costs[language], totals[model] - lowest)
        for place in range(RIVALS):
            passage.rivals[place], passage.costs[place] = near[0] if count else 0, cap
        for index in range(count):
            language = near[index]
            cost, costs[language] = costs[language], FAR
            votes[language] += weight * (cost - cap)
            if cost < passage.costs[RIVALS - 1]:
                place = RIVALS - 1
                while place and passage.costs[place - 1] > cost:
                    passage.rivals[place], passage.costs[place] = passage.rivals[place - 1], passage.costs[place - 1]
                    place -= 1
                passage.rivals[place], passage.costs[place] = language, cost

    cdef void assign(self, Passage *passages, Py_ssize_t count, int host) noexcept:
        """A passage leaves the host language only on clear evidence. Doubtful ones follow their neighbours."""
        cdef Passage *passage
        cdef Py_ssize_t index
        cdef int place, best, cost, lowest, language, after = host, before = host
        for index in range(count):
            passage = &passages[index]
            best, lowest = host, cost_of(passage, host)
            for place in range(RIVALS):
                language = passage.rivals[place]
                if passage.words > 1 and passage.costs[place] + self.entry[language] < lowest:
                    best, lowest = language, passage.costs[place] + self.entry[language]
            passage.before = before
            if passage.misfit > self.paragraph_slack * sqrt(passage.weight):
                passage.language = UNKNOWN if passage.words >= 6 else UNSURE
            elif best != host or (passage.rivals[0] == host and passage.costs[1] > self.context):
                before = passage.language = best
            else:
                passage.language = UNSURE
        for index in range(count - 1, -1, -1):
            passage = &passages[index]
            if passage.language == UNSURE:
                passage.language = host
                lowest = cost_of(passage, host) + (self.context if passage.before == after != host else -self.context)
                for language in (passage.before, after):
                    cost = cost_of(passage, language)
                    if cost < lowest:
                        passage.language, lowest = language, cost
            elif passage.language != UNKNOWN:
                after = passage.language

    def judge(self, paragraphs, hints):
        cdef float votes[MAX_COLUMNS]
        cdef Passage *passages = NULL
        cdef Passage *grown
        cdef Py_ssize_t count = 0, room = 0, index
        cdef Text text
        cdef int language, host = 0
        memset(votes, 0, sizeof(votes))
        try:
            for index, paragraph in enumerate(paragraphs):
                open_text(&text, <str?>paragraph)
                while True:
                    if count == room:
                        room = 2 * room + 64
                        grown = <Passage *>realloc(passages, room * sizeof(Passage))
                        if not grown:
                            raise MemoryError
                        passages = grown
                    if not self.read(&text, &passages[count], votes):
                        break
                    passages[count].paragraph = index
                    count += 1
            for language, bonus in hints:
                if 0 <= language < self.languages:
                    votes[language] -= NAT * bonus
            for language in range(self.languages):
                votes[language] += self.prior[language]
                if votes[language] < votes[host]:
                    host = language
            self.assign(passages, count, host)
            return self.conclude(passages, count, len(paragraphs), host, votes)
        finally:
            free(passages)

    cdef tuple conclude(self, Passage *passages, Py_ssize_t count, Py_ssize_t paragraphs, int host, float *votes):
        cdef float code_misfit = self.code_misfit - self.limit[0]
        cdef float misfit[MAX_COLUMNS]
        cdef float weight[MAX_COLUMNS]
        cdef Py_ssize_t sizes[MAX_COLUMNS]
        cdef Passage *passage
        cdef Py_ssize_t index, total = 0, running = 0, last = -1
        cdef int language, leader = UNKNOWN, lead = 0
        cdef double odds = 0
        cdef list languages = [host] * paragraphs
        cdef dict shares = {}
        for language in range(self.languages):
            misfit[language] = weight[language] = sizes[language] = 0
        # One passage is too short to tell a language from its untrained neighbour; all of them together are not.
        # Code says nothing on that.
        for index in range(count):
            passage = &passages[index]
            language = passage.language if passage.language >= 0 else passage.rivals[0]
            if (passage.language >= 0 or passage.misfit < passage.weight) and 4 * passage.code < passage.weight:
                misfit[language] += passage.scale * (passage.misfit - passage.code * code_misfit)
                weight[language] += passage.scale * (passage.weight - passage.code)
        for index in range(count):
            passage = &passages[index]
            language = passage.language
            if language >= 0 and misfit[language] > self.slack * sqrt(weight[language]):
                language = UNKNOWN
            if language >= 0:
                sizes[language] += passage.size
            total += passage.size
            running += passage.words if passage.words >= 5 else 0
            lead = 0 if passage.paragraph != last else lead
            if language != leader and lead < passage.size:  # a majority vote among a paragraph's passages
                leader, lead = language, passage.size - lead
            else:
                lead += passage.size if language == leader else -passage.size
            last = passage.paragraph
            languages[last] = leader
        for language in range(self.languages):
            if sizes[language]:
                shares[language] = <double>sizes[language] / total
                if sizes[language] > sizes[host]:
                    host = language
        for language in range(self.languages):
            if votes[language] - votes[host] < 12 * self.temperature and (language == host or not sizes[language]):
                odds += exp(min((votes[host] - votes[language]) / self.temperature, 30))
        strain = misfit[host] / sqrt(weight[host]) - self.slack if weight[host] else 0.0 if sizes[host] else 10.0
        return host, 1 / odds, strain, running, shares, languages


cdef inline int cheapest(const int16_t *costs, int count) noexcept nogil:
    cdef int16_t low = FAR
    cdef int index
    for index in range(count):
        low = min(low, costs[index])
    for index in range(count):
        if costs[index] == low:
            return index
    return 0


cdef inline int cost_of(const Passage *passage, int language) noexcept nogil:
    cdef int place
    for place in range(RIVALS - 1):
        if passage.rivals[place] == language:
            return passage.costs[place]
    return passage.costs[RIVALS - 1] + NAT

"""The recogniser's tuned numbers. Costs are in nats. Triples are for plain, capitalised and code-like words.

They were chosen on the language, mixed-text and encoding test sets of docs/performance.md; rerun those after a change.
"""

from typing import NamedTuple


class Tuning(NamedTuple):
    # Paragraphs and documents
    word_caps: tuple[float, float, float] = (11, 5, 2)  # the most that one word can count against a language
    prior: float = 0.8  # for each tenfold smaller share of the web
    undiacritised: float = 3  # for the model of a language typed without diacritics
    settled: float = 25  # with this lead, the rest of a passage is not read
    vote_cap: float = 25  # the most that 40 characters can count against a document's language
    context: float = 3  # for a short paragraph to differ from its neighbours
    foreign_paragraph: float = 13
    english_paragraph: float = 8
    hint: float = 1.5  # for <html lang> and for the top-level domain
    temperature: float = 1.4

    # "Unknown": the words' mean misfit may exceed the limit by `slack` standard errors
    word_limit: float = 0.55  # at 0.85 old verse is kept, but Galician passes for its neighbours
    trigram_limit: float = 0.2  # at 0.1, two documents in a hundred lose their own language
    letter_limit: float = 0.055  # news and manuals stay below 0.04; Bulgarian read as Russian is near 0.1
    slack: float = 2.2
    paragraph_slack: float = 3.5
    doubt: float = 1.5
    fit_weights: tuple[float, float, float] = (1, 0.25, 0.5)
    code_misfit: float = 2.5

    # Runs of words
    run_caps: tuple[float, float, float] = (16, 10, 0)
    run_weights: tuple[float, float, float] = (1, 0.6, 0)
    gap_factors: tuple[float, float, float] = (1, 0.7, 0.4)  # of an entry cost: in a phrase, at a comma, at a dot
    enter_host: float = 1.5
    enter_english: float = 4
    enter_other: float = 9
    enter_least: float = 1.5
    enter_met: float = 0.5  # added to the negative logarithm of how often the document switches to a language
    stay_foreign: float = 0.4

    # Encodings
    capital: float = 1.5
    inner_capital: float = 8
    rare_encoding: float = 2.5  # DOS, Mac and the little-used parts of ISO 8859
    declared: float = 10
    valid_utf8: float = 14


TUNING = Tuning()

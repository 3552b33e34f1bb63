"""Texts for fitting the quality score that are made from a language's sentences: running text, and the plainly bad."""

import random
import unicodedata
from collections.abc import Callable


class Material:
    """What examples in one language are made of."""

    def __init__(self, sentences: list[str], seed: str) -> None:
        self.random = random.Random(seed)
        self.sentences = sentences
        self.short_sentences = sorted(sentences, key=len)[: len(sentences) // 2]
        words = [word for sentence in sentences for word in words_in(sentence)]
        self.space = " " if sum(sentence.count(" ") for sentence in sentences) > len(words) / 2 else ""
        self.letters = [each for each in "".join(words[:2000]) if unicodedata.category(each)[0] in "LM"]
        self.vocabulary = sorted({word for word in words if word[0].isalpha() and word[-1] not in ".,:;!?)\"'”»"})

    def count(self, least: int, most: int) -> int:
        """Small numbers are as likely as large ones, on a logarithmic scale."""
        return round(least * (most / least) ** self.random.random())

    def words(self, count: int) -> list[str]:
        return self.random.sample(self.vocabulary, min(count, len(self.vocabulary)))

    def name(self, least: int, most: int) -> str:
        return self.space.join(word.title() for word in self.words(self.random.randint(least, most)))

    def listed(self, items: list[str], *separators: str) -> list[str]:
        return self.random.choice(separators).join(items).split("\n")


def words_in(sentence: str) -> list[str]:
    """Where spaces are rare, pieces of a few characters stand for words."""
    if sentence.count(" ") * 14 > len(sentence):
        return sentence.split()
    step = 2 if max(sentence) > "\u3000" else 5
    return [sentence[at : at + step].strip() for at in range(0, len(sentence), step) if sentence[at] != " "]


def prose(source: Material) -> list[str]:
    pick = source.random
    return [" ".join(pick.sample(source.sentences, pick.randint(1, 6))) for _ in range(source.count(2, 12))]


def note(source: Material) -> list[str]:
    text = ""
    while len(words_in(text or " ")) < 10:
        text += source.random.choice(source.sentences) + " "
    return [source.name(2, 5), text.strip()][source.random.randint(0, 1) :]


def verse(source: Material) -> list[str]:
    words = words_in(" ".join(source.random.sample(source.sentences, source.count(4, 20))))
    step = source.random.randint(4, 8)
    lines = [source.space.join(words[at : at + step]) for at in range(0, len(words), step)]
    if source.random.random() < 0.3:  # a refrain
        lines = [line for at in range(2, len(lines), 4) for line in lines[at : at + 4] + lines[:2]] or lines
    if source.random.random() < 0.3:
        lines = [line.lower().replace(".", "").replace(",", "") for line in lines]
    elif source.random.random() < 0.6:
        lines = [line[:1].upper() + line[1:] for line in lines]
    return source.listed(lines, "\n", "\n", " ")


def dialogue(source: Material) -> list[str]:
    turns = source.random.sample(source.short_sentences, source.count(6, 40))
    speakers = [source.name(1, 1), source.name(1, 1)]
    form = source.random.choice(["– {1}", "“{1}”", "{0}: {1}"])
    return [form.format(speakers[index % 2], turn) for index, turn in enumerate(turns)]


def careless(source: Material) -> list[str]:
    """All in capitals, or with neither capitals nor punctuation."""
    if source.random.random() < 0.3:
        return [paragraph.upper() for paragraph in prose(source)]
    return [paragraph.lower().replace(".", "").replace(",", "") for paragraph in prose(source)]


def keywords(source: Material) -> list[str]:
    themes, pick = source.words(source.count(2, 12)), source.random
    phrases = [[pick.choice(themes), *source.words(pick.randint(0, 2))] for _ in range(source.count(20, 200))]
    return source.listed([source.space.join(each).lower() for each in phrases], " ", " ", ", ", "\n", " | ")


def names(source: Material) -> list[str]:
    return source.listed([source.name(1, 3) for _ in range(source.count(15, 200))], ", ", "\n", "\n", " - ", " ")


def numbers(source: Material) -> list[str]:
    pick, columns = source.random, source.random.randint(2, 6)
    form = pick.choice(["{0}", "{0}.{1}", "{0},{1}", "{1}:{1}", "+{1} {0} {0}"])
    rows = [
        [source.name(1, 2), *[form.format(source.count(1, 9999), pick.randint(10, 59)) for _ in range(columns)]]
        for _ in range(source.count(6, 60))
    ]
    return source.listed([cell for row in rows for cell in row], " ", "\n", ", ")


def products(source: Material) -> list[str]:
    pick, button = source.random, " ".join(words_in(source.random.choice(source.sentences))[:3])
    price = pick.choice(["${}.99", "{},00 €", "{} " + source.words(1)[0][:3]])
    cells = [(source.name(2, 5), price.format(source.count(5, 5000)), button) for _ in range(source.count(6, 50))]
    return source.listed([cell for product in cells for cell in product], "\n", "\n", " ")


def repetition(source: Material) -> list[str]:
    phrase = source.space.join(words_in(source.random.choice(source.sentences))[: source.count(3, 20)])
    return source.listed([phrase + source.random.choice(["", ".", "!"])] * source.count(8, 100), " ", "\n")


def gibberish(source: Material) -> list[str]:
    pick, longest = source.random, source.count(7, 40)
    letters = pick.choice([source.letters, sorted(set(map(str.lower, source.letters))), sorted(set(source.letters))])
    words = ["".join(pick.choices(letters, k=pick.randint(2, longest))) for _ in range(source.count(30, 300))]
    return [source.space.join(words)]


Maker = Callable[[Material], list[str]]
GOOD: list[Maker] = [prose, note, verse, dialogue, careless]
BAD: list[Maker] = [keywords, names, numbers, products, repetition, gibberish]

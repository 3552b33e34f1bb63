"""List the stems of the words that are seldom names: `python tools/common_words.py DATA/data/train`."""

import lzma
import re
import sys
from collections import Counter
from pathlib import Path

from rpavouk.segment._rules import COMMON_STEM_LETTERS
from rpavouk.segment.wordlists import COMMON_WORDS

LANGUAGES = ("cs", "sk", "sl", "ru", "en", "de", "fr", "es")
MIN_LOWER_CASE, LOWER_CASE_PER_CAPITALISED = 2, 4
# After a word or a comma a capital shows a name, and so it does after an initial.
_WORD_INSIDE_SENTENCE = re.compile(r"(?:(?<=[\w,] )|(?<=\b\w\. ))[^\W\d_]{2,}")


def common_stems(text: str) -> list[str]:
    stems = Counter(word[:COMMON_STEM_LETTERS] for word in _WORD_INSIDE_SENTENCE.findall(text))
    return sorted(
        stem
        for stem, count in stems.items()
        if stem.islower() and count >= max(MIN_LOWER_CASE, LOWER_CASE_PER_CAPITALISED * stems[stem.capitalize()])
    )


if __name__ == "__main__":
    for language in LANGUAGES:
        stems = common_stems(lzma.decompress(Path(sys.argv[1], f"{language}.txt.xz").read_bytes()).decode())
        (COMMON_WORDS / f"{language}.txt").write_text("".join(f"{stem}\n" for stem in stems), "utf-8")

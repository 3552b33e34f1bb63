"""Write wordfreq's lists as NAME.wordlist beside links to the training texts, ready for `rpavouk models train`.

python tools/word_lists.py TEXTS OUT      (needs `pip install wordfreq==3.1.1`)
"""

import lzma
import re
import sys
from itertools import islice
from pathlib import Path

import wordfreq

LIST_OF = {"tl": "fil", "zh-Hans": "zh", "hr": "sh", "bs": "sh", "sr-Latn": "sh"}
WORDS = 200_000


def main(texts: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for path in sorted(texts.glob("*.txt.xz")):
        name = path.name.split(".")[0]
        (out / path.name).unlink(missing_ok=True)
        (out / path.name).symlink_to(path.resolve())
        if (code := LIST_OF.get(name, name)) not in wordfreq.available_languages():
            continue
        # wordfreq folds ß to ss and the final sigma to σ.
        words = re.findall(r"\w*ß\w*", lzma.decompress(path.read_bytes()).decode().lower()) if name == "de" else []
        spelling = {word.casefold(): word for word in words if word not in ("daß", "muß")}
        lines = [
            f"{re.sub('σ$', 'ς', spelling.get(word, word))}\t{round(frequency * 1e9)}\n"
            for word, frequency in islice(wordfreq.get_frequency_dict(code).items(), WORDS)
        ]
        (out / f"{name}.wordlist").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

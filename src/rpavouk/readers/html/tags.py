"""What each HTML tag does to the text, and what tags and class names hint about it."""

import tomllib
from pathlib import Path

DATA = Path(__file__).with_name("data")

BLOCK, SEPARATES, VOID, RAW, UNSEEN, EMPHASIS, CODE, PREFORMATTED, FIELD, HREF, SRC, STATES, LITERAL = (
    256 << bit for bit in range(13)
)
_NAMES = {
    BLOCK: "p div li td th h1 h2 h3 h4 h5 h6 dt dd pre blockquote option figcaption caption summary address article "
    "aside body center details dialog dir dl fieldset figure footer form header hgroup hr legend listing main marquee "
    "menu nav noscript ol optgroup plaintext search section select table tbody textarea tfoot thead title tr ul xmp",
    SEPARATES: "br img input button label embed object iframe video audio canvas svg math area meter progress output",
    VOID: "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr",
    RAW: "script style iframe noembed noframes",
    # <rt> holds the pronunciation of the word beside it, which would run into that word.
    UNSEEN: "template svg rt rp datalist video audio canvas annotation annotation-xml",
    EMPHASIS: "b strong i em",
    CODE: "pre code tt kbd samp xmp listing",
    PREFORMATTED: "pre plaintext xmp listing textarea",
    FIELD: "input button select textarea",
    HREF: "a area",
    SRC: "frame iframe",
    STATES: "html meta base link",
    LITERAL: "xmp plaintext",  # what looks like markup in these is text
    0: "time small cite",
}
FLAGS: dict[str, int] = {}
for _flag, _names in _NAMES.items():
    for _name in _names.split():
        FLAGS[_name] = FLAGS.get(_name, 0) | _flag
NUMBERS = {name: number for number, name in enumerate(FLAGS, 1)}

_HINTS = tomllib.loads((DATA / "hints.toml").read_text("utf-8"))
HINTS = [*_HINTS["names"], *(f"<{kind}>" for kind in _HINTS["tags"])]


def hint_bit(kind: str) -> int:
    return 1 << HINTS.index(kind)


HINT_WORDS = {word: hint_bit(kind) for kind, words in _HINTS["names"].items() for word in words.split()}
TAG_HINTS = {tag: hint_bit(f"<{kind}>") for kind, names in _HINTS["tags"].items() for tag in names.split()}

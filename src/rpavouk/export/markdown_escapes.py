"""A line of text written so that CommonMark and GitHub's Markdown read it as that text, with few backslashes."""

import re

_ALWAYS = r"\\(?=[!-/:-@\[-`{-~])|&(?=#?[0-9A-Za-z]{1,32};)|(?<=\])\("  # an escape, an entity, a link's target
_TAG_START = r"<(?=[A-Za-z/!?]|[^\s<>@]++@)"
# The runs that could open or close a span. It takes two of a kind to make one.
_DELIMITERS = {
    "`": re.compile("`+"),
    "*": re.compile(r"(?<=[^ *])\*+|(?<!\*)\*++(?=[^ ])"),
    "~": re.compile("(?<=[^ ~])~+|(?<!~)~++(?=[^ ])"),
    "_": re.compile(r"(?<=[^\w ])_+|(?<![^ ])_++(?=[^ ])|(?<=[^\W_])_++(?!\w)"),  # none inside a word
}
_MARKUP = re.compile(_ALWAYS)
_MARKUP_WITH_TAGS = re.compile(f"{_ALWAYS}|{_TAG_START}")
# It ends where the backslash goes.
_BLOCK_START = re.compile(
    r"""[0-9]{1,9}(?=[.)](?:\ |$))
    | (?= \#{1,6}(?:\ |$) | > | [-+*](?:\ |$) | ``` | ~~~ | <[A-Za-z/!?]
        | -[-\ ]*+$ | \*[*\ ]*+$ | _[_\ ]*+$  # a rule, perhaps together with a list's bullet
        | \[(?:.*\]: | [\ xX]\] | !\w+\]$)  # a link's definition, a check box, an alert
    )""",
    re.VERBOSE,
)
_CLOSING_HASHES = re.compile("(?<![^ ])(?=#++$)")


def as_paragraph(text: str) -> str:
    """It may also follow the mark of an item or a quotation."""
    text = _inline(text)
    return f"{start[0]}\\{text[start.end() :]}" if (start := _BLOCK_START.match(text)) else text


def as_heading(text: str) -> str:
    return _CLOSING_HASHES.sub(r"\\", _inline(text))


def as_cell(text: str) -> str:
    return _inline(text).replace("|", "\\|")


def as_emphasis(text: str) -> str:
    """With the asterisks around it."""
    # GitHub looks past a tilde for what follows an asterisk.
    inside = _inline(text, spans="`_").replace("*", "\\*").replace("~", "\\~")
    return f"*{inside}\\*" if text.endswith("\\") else f"*{inside}*"


def _inline(text: str, spans: str = "`*~_") -> str:
    text = (_MARKUP_WITH_TAGS if ">" in text else _MARKUP).sub(r"\\\g<0>", text)
    for mark in spans:
        if mark in text and len(_DELIMITERS[mark].findall(text)) > 1:
            text = _DELIMITERS[mark].sub(lambda run: "\\" + "\\".join(run[0]), text)
    return text

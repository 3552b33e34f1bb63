"""The directives of `<meta name="robots">` and `X-Robots-Tag`, as people type them. All text is in lower case."""

import functools
import re

from rpavouk.document import ROBOT_NAME

_EVERY_ROBOT = r"\*|robots?|x-robots-tag"
_VERSION = re.compile(r"[\s/]++(?:v?\d|[+(<]).*")
# Whatever stands between these separates them.
_PART = re.compile(
    r"max-[\w-]++\s*+[:=]?\s*+[\w-]*+"  # so that `max-image-preview: none` is not `none`
    r"|(?<![a-z])(?:no[ _-]?(?P<refused>index|follow)|(?P<none>none))(?![a-z])"
    r"|(?<![\w-])(?:index|follow|all)(?![\w-])"
    # Only before a directive does a colon end the name of a robot. Dates and addresses have colons too.
    r"""|(?P<colon>:)(?=[\s"']*+(?:no|index|follow|all|archive|max-|unavailable))"""
)


def refusals(directives: str, robot: str) -> set[str]:
    """Which of `index` and `follow` they refuse us. Directives after `somebot:` are for that robot alone."""
    refused: set[str] = set()
    is_ours, end = True, 0
    for part in _PART.finditer(directives):
        if part["colon"] and (addressee := directives[end : part.start()].strip()):
            is_ours = means_us(addressee, robot)
        elif is_ours and (part["refused"] or part["none"]):
            refused.update(("index", "follow") if part["none"] else (part["refused"],))
        end = part.end()
    return refused


def means_us(addressee: str, robot: str) -> bool:
    """Whether a name, or a list of names, with or without versions, includes all robots, `robot` or rpavouk."""
    return _our_names(robot).search(addressee) is not None


@functools.cache
def _our_names(robot: str) -> re.Pattern[str]:
    name = re.escape(_VERSION.sub("", robot) or ROBOT_NAME)
    return re.compile(rf"(?<![\w:-])(?:{_EVERY_ROBOT}|{ROBOT_NAME}|{name})(?!\w|[:-][a-z])")

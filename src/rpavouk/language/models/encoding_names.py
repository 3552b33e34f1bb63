"""Encoding names: Perl's, Python's, and those that we write into file names."""

import codecs
import re

from rpavouk.language import facts

_NAMES: dict[str, dict[str, str]] = facts.read("encoding_names")


def python_name(name: str) -> str | None:
    """The codec for a name that Perl or Python accepts; None if there is none."""
    bare = re.sub(r"[^a-z0-9]", "", name.lower()).removeprefix("x")
    for candidate in (_NAMES["from_perl"].get(bare), name, bare, re.sub("^mac", "mac-", bare)):
        try:
            if candidate and "a".encode(candidate).decode(candidate):
                return codecs.lookup(candidate).name.removesuffix("-sig")
        except (LookupError, ValueError):
            continue
    return None


def file_name(codec: str) -> str:
    """A name that Perl reads as the same encoding."""
    return _NAMES["to_perl"].get(codec) or codec.replace("iso8859", "iso-8859").replace("_", "-")

"""Encoding names: Perl's, Python's, and those that we write into file names."""

import codecs
import re
import unicodedata
from functools import cache

# Names of Perl's Encode that Python lacks or reads differently, without their punctuation.
_FROM_PERL = {
    "utf8strict": "utf-8",
    "maccentraleurroman": "mac-latin2",
    "macce": "mac-latin2",
    "macukrainian": "mac-cyrillic",
    "macicelandic": "mac-iceland",
    "maccroatian": "mac-croatian",
    "macromanian": "mac-romanian",
    "macrumanian": "mac-romanian",
    "macarabic": "mac-arabic",
    "macfarsi": "mac-farsi",
    "macjapanese": "shift_jis",
    "mackorean": "euc_kr",
    "macchinesesimp": "gb2312",
    "macchinesetrad": "big5",
    "macthai": "tis-620",
    "big5eten": "big5",
    "tcabig5": "big5",
    "7bitjis": "iso2022_jp",
    "jis": "iso2022_jp",
    "koi8f": "koi8-u",
    "cp37": "cp037",
    "cp878": "koi8-r",
    "asciictrl": "ascii",
    "winlatin1": "cp1252",
    "winlatin2": "cp1250",
    "wincyrillic": "cp1251",
    "wingreek": "cp1253",
    "winturkish": "cp1254",
    "winhebrew": "cp1255",
    "winarabic": "cp1256",
    "winbaltic": "cp1257",
    "winvietnamese": "cp1258",
    "windows874": "cp874",
    "windows31j": "cp932",
    "latin0": "iso8859-15",
    "ucs2": "utf-16-be",
    "ucs2be": "utf-16-be",
    "ucs2le": "utf-16-le",
}
_TO_PERL = {"mac-latin2": "MacCentralEurRoman", "mac-roman": "MacRoman", "mac-cyrillic": "MacCyrillic"}

# What a writer types when the encoding lacks the character.
_PLAIN = {**dict.fromkeys("„“”«»", '"'), **dict.fromkeys("‚‘’ʼ", "'"), **dict.fromkeys("–—‐−", "-")}
_PLAIN |= {"œ": "oe", "ș": "ş", "ț": "ţ", "Ș": "Ş", "Ț": "Ţ", "ş": "ș", "ţ": "ț", "ی": "ي", "€": "EUR"}


def encode_as_typed(text: str, codec: str) -> bytes:
    """Characters that the encoding lacks become their plain look-alikes, or go."""
    return text.translate({ord(c): _typed(c, codec) for c in set(text) if not c.isascii()}).encode(codec, "ignore")


@cache
def _typed(character: str, codec: str) -> str:
    if character.encode(codec, "ignore"):
        return character
    return _PLAIN.get(character) or unicodedata.normalize("NFKD", character)


def python_name(name: str) -> str | None:
    """The codec for a name that Perl or Python accepts; None if there is none."""
    bare = re.sub(r"[^a-z0-9]", "", name.lower()).removeprefix("x")
    for candidate in (_FROM_PERL.get(bare), name, bare, re.sub("^mac", "mac-", bare)):
        try:
            if candidate and "a".encode(candidate).decode(candidate):
                return codecs.lookup(candidate).name.removesuffix("-sig")
        except (LookupError, ValueError):
            continue
    return None


def file_name(codec: str) -> str:
    """A name that Perl reads as the same encoding."""
    return _TO_PERL.get(codec) or codec.replace("iso8859", "iso-8859").replace("_", "-")

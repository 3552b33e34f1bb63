"""A language's rules, put together from the data files and the user's lists."""

import functools
import tomllib
from collections import defaultdict
from typing import Any

from rpavouk.segment import wordlists
from rpavouk.segment._rules import RoleTable, Rules
from rpavouk.segment.characters import DATA, roles_of


class RulesByLanguage(dict[str, Rules]):
    """Builds each language's rules when they are first needed."""

    def __init__(self, user: wordlists.UserLists) -> None:
        self._user = user

    def __missing__(self, language: str) -> Rules:
        code = wordlists.primary_code(language)
        roles = _role_table(tuple(roles_of(code).items()))
        lists = word_lists_of(code, self._user)
        self[language] = rules = Rules(language, switches_of(code), roles, lists, wordlists.common_stems(code))
        return rules


def switches_of(code: str) -> dict[str, bool]:
    on = {name: code in languages.split() for name, languages in definitions()["on"].items()}
    return on | {name: code not in languages.split() for name, languages in definitions()["off"].items()}


def word_lists_of(code: str, user: wordlists.UserLists) -> dict[str, set[str]]:
    """Each list's words, in lower case."""
    lists: defaultdict[str, set[str]] = defaultdict(set)
    for text in [wordlists.bundled_list(code), *user.by_language.get(code, [])]:
        for name, word in wordlists.entries(text):
            lists[name].add(word.lower())
    for name, word in _stated_entries(code, user):
        lists[name].add(word.lower())
        if name == "abbreviations":  # what is stated outranks what was learnt
            lists["final_abbreviations"].discard(word.lower())
    return dict(lists)


def _stated_entries(code: str, user: wordlists.UserLists) -> list[tuple[str, str]]:
    """The entries of rules.toml, then those of the user's lists for all languages."""
    tables = [definitions()["all"], definitions().get(code, {})]
    written = [(name, word) for table in tables for name, words in table.items() for word in words.split()]
    return written + [entry for text in user.for_all for entry in wordlists.entries(text)]


@functools.cache
def definitions() -> dict[str, Any]:
    return tomllib.loads((DATA / "rules.toml").read_text("utf-8"))


@functools.cache
def _role_table(characters_by_role: tuple[tuple[str, str], ...]) -> RoleTable:
    """Languages with the same roles share a table."""
    return RoleTable(dict(characters_by_role))

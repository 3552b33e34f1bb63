"""The tokeniser in plain Python, to compare the kernels with. It reads the same data files.

It takes normalised text in one language. It does not cover:
- sentence ends, nor the attaching of dots that depends on them: a last dot is always a token of its own here;
- language runs;
- kinds of token, except whether one is a word;
- more than 2,000 characters of unspaced script, which the kernel hands to ICU in pieces;
- listed words of 40 characters or more, of which the kernel hashes only the start.
"""

import re
import unicodedata
from functools import cache

from icu4py.breakers import WordBreaker

from rpavouk.segment import characters, rules, wordlists

MAX_TOKEN, MAX_NAME = 800, 80


def is_in(name, character):
    return any(first <= ord(character) <= last for first, last in characters.class_ranges(name))


@cache
def classes_of(character):
    """The names by which a pattern may ask for the character. Those with `any_` include the unspaced scripts."""
    category = unicodedata.category(character)
    if category[0] == "M" or is_in("extender", character):
        return {"mark", "word", "any_word"}
    if category == "Nd":
        return {"digit", "alnum", "word", "any_alnum", "any_word"}
    if category[0] == "L" or category == "Nl":
        names = {"unspaced"} if is_in("unspaced", character) else {"letter", "alnum", "word"}
        case = {"upper"} if character.isupper() else {"lower"} if character.islower() else set()
        return names | case | {"any_letter", "any_alnum", "any_word"}
    names = {name for name in ("emoji", "apostrophe", "raised") if is_in(name, character)}
    return names | {"closing"} if category == "Pe" else names


def folded(word):
    return "".join("'" if is_in("apostrophe", each) else each.lower()[0] for each in word)


@cache
def data_of(language):
    lists = rules.word_lists_of(language, wordlists.read_user_lists([]))
    lists = {name: set(map(folded, words)) for name, words in lists.items()}
    return rules.switches_of(language), characters.roles_of(language), lists


def tokens(text, language):
    """Each token's form, and whether it is a word."""
    return list(Tokeniser(text, language).tokens())


class Tokeniser:
    """A method that looks for a token at `at` returns its end, or None."""

    def __init__(self, text, language):
        self.text = f" {text} "
        self.on, self.roles, self.lists = data_of(language)
        self.patterns = {}
        self.word_starts = self.dictionary_word_starts()

    def pattern(self, template):
        """A regular expression in which {name} stands for a character of that class or role."""

        def character_set(match):
            members = self.roles.get(match[1]) or [each for each in set(self.text) if match[1] in classes_of(each)]
            return f"[{re.escape(''.join(sorted(members)))}]" if members else "(?:(?!))"

        if template not in self.patterns:
            self.patterns[template] = re.compile(re.sub(r"\{([a-z_]+)\}", character_set, template))
        return self.patterns[template]

    def end(self, template, at):
        match = self.pattern(template).match(self.text, at)
        return match and match.end()

    def listed(self, name, start, end):
        return folded(self.text[start:end]) in self.lists.get(name, ())

    def tokens(self):
        at = 1
        while at < len(self.text):
            if self.text[at] == " ":
                at += 1
                continue
            end, is_word = self.alphanumeric(at) if self.end("{any_alnum}", at) else self.symbol(at)
            end = self.with_exponent(at, self.end("{mark}*", end))
            rest = self.text[at:end]
            while rest:
                yield rest[:MAX_TOKEN].rstrip(" "), is_word
                rest = rest[MAX_TOKEN:].lstrip(" ")
            at = end

    def with_exponent(self, start, end):
        token = self.text[start:end]
        if number := self.pattern("{digit}+$").search(token):
            is_base = len(number[0]) < 4
        else:
            letters = len(self.pattern("{any_letter}*$").search(token)[0])
            is_base = letters == 1 or (self.on["unit_exponents"] and self.listed("units", end - letters, end))
        return (is_base and self.end("{raised}(?:{raised}|{mark})*", end)) or end

    def dictionary_word_starts(self):
        starts = set()
        for stretch in self.pattern("{unspaced}(?:{unspaced}|{mark})*").finditer(self.text):
            at, before = stretch.start(), ""
            for word in WordBreaker(stretch[0], "und"):
                if min(len(before), len(word)) > 2 or not self.end("{loan_letter}{2}", at - 1):
                    starts.add(at)
                at, before = at + len(word), word
        return starts

    def alphanumeric(self, at):
        if self.end("{unspaced}", at):
            end = at + 1
            while self.end("{mark}", end) or (self.end("{unspaced}", end) and end not in self.word_starts):
                end += 1
            return end, True
        if (end := self.end("(?<= ){word}*{upper}(?= )", at)) and self.listed("emoticons", at, end):
            return end, False
        if self.text[at].isascii() and (end := self.url(at) or self.name(at)):
            return end, False
        if self.end("{digit}", at):
            number = self.number(at)
            end = self.end("{word}*", number)
            is_unit = self.on["split_units"] and end == self.end("{letter}+", number)
            if is_unit and not self.listed("suffixes", number, end):
                return number, False
            return self.joined(at, end, is_word=end > number)
        if self.on["dotted_words"] and (end := self.dotted_word(at)):
            return end, False
        return self.joined(at, self.end("{word}+", at), is_word=True)

    def url(self, at):
        host = self.end("{word}+://(?! )", at)
        return host and self.path(host)

    def name(self, start):
        """An e-mail address, a domain or a file name."""
        at = first_end = self.end("{word}+", start)
        end, limit, is_email = None, start + MAX_NAME, False
        while at < limit and self.end("{name_joiner}{alnum}" if is_email else "(?:{name_joiner}|@){alnum}", at):
            joint = at
            if self.text[joint] == "@":
                is_email, limit = True, joint + MAX_NAME
            at = min(self.end("{word}+", joint + 1), limit)
            is_inclusive = self.end("{inclusive_letter}", joint) and self.listed("inclusive_plurals", joint + 1, at)
            if self.end("@{letter}", joint) and self.text[at] != "." and not is_inclusive:
                end = at
            if self.text[joint] == ".":
                may_be_ending = joint - start > 1 and self.end(r".\.{lower}|{upper}\.", joint - 1)
                has_ending = may_be_ending and self.listed("endings", joint, at)
                if is_email or has_ending or self.listed("web_prefixes", start, first_end):
                    end = at
        return self.path(end) if end and not is_email and self.end("/|:{digit}", end) else end

    def path(self, start):
        at, depth = start, 0
        while self.end("(?!{never_in_url})(?:[!-~]|{word})", at) or self.end("(?:{unspaced}|[/=]){unspaced}", at - 1):
            depth += self.text[at] in self.roles["url_opening_bracket"]
            depth -= self.text[at] in self.roles["url_closing_bracket"]
            if depth < 0:
                break
            at += 1
        return start + len(self.text[start:at].rstrip(self.roles["never_last_in_url"]))

    def number(self, start):
        at = self.end("{digit}+", start)
        before, joints = at - start, []
        while end := self.end(".{digit}+", at):
            joint, digits = self.text[at], end - at - 1
            has_three_parts = self.text[end] == joint or joints[:1] == [joint]
            if joint == " ":
                is_thousands = before <= 3 and digits == 3 and set(joints) <= {" "}
                goes_on = self.on["spaced_numbers"] and is_thousands and not self.end("{any_letter}", end)
            elif joint == "/":
                goes_on = self.on["dates"] and (has_three_parts or max(before, digits) <= 2)
            elif joint == "-":
                goes_on = self.on["number_ranges"] or (self.on["dates"] and (has_three_parts or before <= 3 < digits))
            else:
                goes_on = joint in self.roles["number_joiner"]
            if not goes_on:
                break
            at, before, joints = end, digits, [*joints, joint]
        return at

    def dotted_word(self, start):
        letter = "(?:{letter}|{mark})"
        last_part = letter + r"{1,2}(?=\.)|" + letter + "(?!{word}|{apostrophe})"
        end = self.end("(?:" + letter + r"{1,2}\.){1,7}(?:" + last_part + ")", start)
        return None if end and re.fullmatch(r"[^.]{2}\.[^.]{2}", self.text[start:end]) else end

    def joined(self, start, at, is_word):
        """The end of a word whose first part ends at `at`, and whether it is a word rather than a number."""
        part = start
        while True:
            if end := self.inclusive(part, at):
                at = end
                continue
            if not (end := self.end("[^ ]{alnum}{word}*", at)):
                break
            if self.end("{apostrophe}|{false_apostrophe}", at):
                if self.on["split_apostrophes"] or not self.end(".{letter}", at):
                    break
                may_be_elided = at - start <= 2 or self.listed("prefixes", start, at + 1)
                if self.on["elision"] and part == start and may_be_elided and not self.listed("whole", start, end):
                    return at + 1, is_word
            elif self.end("{hyphen}", at):
                if not self.listed("whole", start, end) and self.hyphen_splits(part, at, end, is_word):
                    break
            elif not self.other_joins(start, at, end):
                break
            part, at, is_word = at + 1, end, True
        is_quoted = self.text[start - 1] == self.text[at]
        if self.on["elision"] and at - start <= 2 and self.end("{apostrophe}", at) and not is_quoted:
            return at + 1, is_word
        return at, is_word

    def inclusive(self, part, sign):
        if sign - part < 2 or not self.end("{any_letter}{inclusive_sign}", sign - 1):
            return None
        if self.end("{inclusive_letter}", sign):
            end = self.end(".{word}*", sign)
            return end if end == sign + 1 or self.listed("inclusive_plurals", sign + 1, end) else None
        first = self.end(".-?", sign)
        end = self.end("{word}*", first)
        is_long = end - first >= 5 and self.listed("inclusive_endings", first, first + 5)
        same_case = any(self.end(case, sign - 1) and self.end(case, first) for case in ("{lower}", "{upper}"))
        if not is_long and not (same_case and self.listed("inclusive_endings", first, end)):
            return None
        if self.text[sign] == "(" and not (end := self.end(r"\)", end)):
            return None
        first = end + (self.text[end] == self.text[sign])
        plural_end = self.end("{word}*", first)
        if not self.listed("inclusive_plurals", first, plural_end):
            return end
        return (self.end(r"\)", plural_end) or end) if self.text[end] == "(" else plural_end

    def hyphen_splits(self, part, at, end, is_word):
        further = self.end("-{word}*", end)
        if self.listed("clitics", at, end) and (not further or self.listed("clitics", end, further)):
            return True
        if not is_word and self.end(".{digit}", at):
            return True
        return self.on["split_hyphens"] and not self.listed("prefixes", part, at + 1)

    def other_joins(self, start, at, end):
        return (
            (self.on["colon_suffixes"] and self.end(":{lower}{word}{0,3}", at) == end)
            or (self.end("{upper}&{upper}", at - 1) and end - start <= 5)
            or self.end('{acronym_letter}".', at - 1) == end
            or self.end("{lower}{middle_dot}{lower}|{upper}{middle_dot}{upper}|.{word_joiner}", at - 1)
        )

    def symbol(self, at):
        if end := self.end("{raised}+(?:{raised_joiner}{raised}+)*", at):
            return end, False
        if end := self.emoji(at) or self.hashtag(at) or self.file_path(at):
            return end, False
        if end := self.end("__{word}+__", at) or self.clitic(at):
            return end, True
        return self.emoticon(at) or self.signed_number(at) or self.punctuation(at), False

    def emoji(self, at):
        joined = "(?:(?<=\N{ZERO WIDTH JOINER})(?! |{any_alnum}).{mark}*)*"
        return self.end("{flag_letter}{1,2}|{emoji}{mark}*" + joined, at)

    def hashtag(self, at):
        if self.end("{any_word}", at - 1):
            return None
        return self.end("{tag_sign}(?:{unspaced}(?:{unspaced}|_)*|(?:{letter}|_)(?:{word}|_)*)", at)

    def file_path(self, at):
        return self.end("(?<=[ (])/[a-z]{word}*/{any_letter}", at) and self.path(at + 1)

    def clitic(self, at):
        end = self.end("{any_letter}-{letter}{word}*", at - 1)
        if not end or not self.listed("clitics", at, end):
            return None
        if self.listed("linking_clitics", at, end) and self.end("-{lower}", at):
            return self.end("(?:-{word}*)?", end)
        return end

    def emoticon(self, at):
        if (end := self.end("(?<= )[^ ]{1,8}(?= )", at)) and self.listed("emoticons", at, end):
            return end
        if self.on["group_stops"] and (end := self.end(r"(?!{closing}).({bare_smile})\1{2,}", at - 1)):
            return end
        end = (
            self.end(r"{eyes}{nose}?({mouth})\1*", at)
            or self.end(r"(?:(?<= ){eyes}{nose}?|{eyes}{nose})({doubtful_mouth})\1*", at)
            or self.end(r"({upright_eye}){upright_mouth}?\1", at)
        )
        return None if end and self.end("{any_alnum}", end) else end

    def signed_number(self, at):
        return self.on["signs"] and self.end("(?<=[ (]){sign}{digit}", at) and self.number(at + 1)

    def punctuation(self, at):
        return (
            (self.on["group_stops"] and self.end("{grouping_stop}+", at))
            or (self.on["group_dots"] and self.end(r"\.+", at))
            or self.end(r"({repeating})\1*|.", at)
        )

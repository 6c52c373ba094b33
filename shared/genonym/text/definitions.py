"""Finds abbreviations that a text defines: "long form (SF)" and "SF (long form)"."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from genonym.records import Mention
from genonym.text.names import fold_token, name_key
from genonym.text.tokens import TOKEN

_MAX_SHORT_LENGTH = 20
_MAX_LONG_LENGTH = 160
# A bracket's first item, which may hold one short bracket of its own, as in "(iPLA(2)beta)".
_BRACKETED = re.compile(
    rf"[(\[](?<=\s.)((?:[^()\[\],;]|,(?=\S)|\([^()]{{1,8}}\)){{2,{_MAX_LONG_LENGTH}}}+)(?:[)\];]|,\s)"
)
_CLAUSE_BREAK = re.compile(r"[.;:!?]\s|\s[(\[](?![^()\[\]]{1,12}[)\]])")
_FUNCTION_WORDS = frozenset("a an and as at by for from in is of on or the to via was were with".split())
_CLAUSE_WORDS = frozenset("is are was were we which has have between including such whereas but".split())


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Definition:
    """`by_initials` says that the short form's letters start the long form's words, and no word is left over."""

    short: Span
    long: Span
    by_initials: bool


class _Word(NamedTuple):
    start: int
    key: str
    text: str


def find_definitions(text: str, mentions: Sequence[Mention]) -> list[Definition]:
    """The definitions that concern a mention: it ends at the bracket, or the bracket holds its name."""
    start_of = {mention.end: mention.start for mention in mentions}
    names = {text[mention.start : mention.end] for mention in mentions}
    found = (
        _definition(text, bracket, start_of)
        for bracket in (_BRACKETED.finditer(text) if mentions else ())
        if bracket.start() - 1 in start_of or bracket[1] in names or _word_before(text, bracket.start() - 1) in names
    )
    return [definition for definition in found if definition]


def _word_before(text: str, end: int) -> str:
    return text[max(0, end - _MAX_SHORT_LENGTH - 1) : end].rpartition(" ")[2].lstrip("([")


def _definition(text: str, bracket: re.Match[str], start_of: dict[int, int]) -> Definition | None:
    inner = Span(
        bracket.start(1) + len(bracket[1]) - len(bracket[1].lstrip()), bracket.start(1) + len(bracket[1].rstrip())
    )
    reach = max(0, bracket.start() - _MAX_LONG_LENGTH)
    before = text[reach : bracket.start()].rstrip()
    end = reach + len(before)
    if _is_short_form(text[inner.start : inner.end]):
        clause = reach + max((mark.end() for mark in _CLAUSE_BREAK.finditer(before)), default=0)
        if definition := _long_form_before(text, inner, Span(clause, end), start_of.get(end)):
            return definition
    if not bracket[1][0].isalnum():
        return None
    short = Span(start_of.get(end, end - len(_word_before(text, end))), end)
    if not _is_short_form(text[short.start : short.end]) or text[short.start : short.end].islower():
        return None
    return _fit(text, short, _words(text, inner), inner.end)


def _long_form_before(text: str, short: Span, clause: Span, mention_start: int | None) -> Definition | None:
    letters = _letters(text, short)
    # Most long forms are tagged whole, and then the rest of the clause need not be read.
    tagged = (
        [] if mention_start is None or mention_start < clause.start else _words(text, Span(mention_start, clause.end))
    )
    if exact := _fit(text, short, tagged, clause.end):
        return exact
    words = _words(text, clause)
    fits = (
        _fit(text, short, words[index:], clause.end)
        for index in reversed(range(len(words)))
        if words[index].key[0] == letters[0]
    )
    found = [definition for definition in fits if definition]
    best = next((definition for definition in found if definition.by_initials), found[0] if found else None)
    if mention_start is None or mention_start < clause.start or (best and best.long.start <= mention_start):
        return best
    # Tagged words before a whole long form only describe it: "oncogenic host gene 1 (HG1)".
    if best and text[best.long.start - 1].isspace():
        return best
    # Short forms skip the start of a name or move its number: "c-Jun N-terminal kinase (JNK)".
    spelled = name_key(text[mention_start : clause.end])
    if len(spelled) > 2 * len(letters) and _is_subsequence([c for c in letters if c.isalpha()], spelled):
        return Definition(short, Span(mention_start, clause.end), by_initials=bool(best and best.by_initials))
    return best


def _fit(text: str, short: Span, words: list[_Word], end: int) -> Definition | None:
    letters = _letters(text, short)
    if not words or len(words) > min(len(letters) + 5, 2 * len(letters) + 1) or words[0].key[0] != letters[0]:
        return None
    if words[0].text.lower() in _FUNCTION_WORDS or any(word.text in _CLAUSE_WORDS for word in words):
        return None
    spelled = "".join(word.key for word in words)
    long_form = text[words[0].start : end]
    if len(spelled) < len(letters) + 2 or long_form.count("(") != long_form.count(")"):
        return None
    if not _is_subsequence(letters, spelled):
        return None
    return Definition(short, Span(words[0].start, end), _spells_initials(letters, words))


def _is_subsequence(letters: Iterable[str], spelled: str) -> bool:
    rest = iter(spelled)
    return all(letter in rest for letter in letters)


def _spells_initials(letters: str, words: list[_Word]) -> bool:
    """Whether each word but the function words gives its first letters, in order, and nothing else is needed."""
    reached = {0}
    for word in words:
        skipped = reached if word.text in _FUNCTION_WORDS else set()
        reached = skipped | {
            place + length
            for place in reached
            for length in range(1, min(len(word.key), 5) + 1)
            if letters.startswith(word.key[:length], place)
        }
    return len(letters) in reached


def _words(text: str, span: Span) -> list[_Word]:
    tokens = TOKEN.finditer(text, span.start, span.end)
    return [_Word(token.start(), key, token[0]) for token in tokens if (key := fold_token(token[0]))]


def _letters(text: str, short: Span) -> str:
    return name_key(text[short.start : short.end])


def _is_short_form(form: str) -> bool:
    return (
        2 <= len(form) <= _MAX_SHORT_LENGTH
        and form.count(" ") <= 1
        and bool(fold_token(form[0]))
        and any(map(str.isalpha, form))
        and not any(sign in form for sign in "=<>%±")
    )

"""Finds abbreviations that a text defines: "long form (SF)" and "SF (long form)"."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from genonym.records import Mention
from genonym.text.names import fold_token, name_key
from genonym.text.tokens import TOKEN

_MAX_SHORT_LENGTH = 20
_MAX_LONG_LENGTH = 160
_MAX_RIVALS = 3
# A bracket's first item, which may hold one short bracket of its own, as in "(iPLA(2)beta)".
_BRACKETED = re.compile(
    rf"[(\[](?<=[\s\w].)((?:[^()\[\],;]|,(?=\S)|\([^()]{{1,8}}\)){{2,{_MAX_LONG_LENGTH}}}+)(?:[)\];]|,\s)"
)
_CLAUSE_BREAK = re.compile(r"[.;:!?]\s|\s[(\[](?![^()\[\]]{1,12}[)\]])")
_APPOSITION_GAPS = (" ", ", ", " or ", ", or ")
_DESCRIPTION = re.compile(
    r"(?:.* )?(?:oncogenic|factor|protein|kinase|enzyme|ligase|suppressor|gene|RNA|receptor|marker|regulator) "
)
_FUNCTION_WORDS = frozenset("a an and as at by for from in is of on or the to via was were with".split())
_CLAUSE_WORDS = frozenset("is are was were we which has have between including such whereas but also known".split())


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
    end_of = {mention.start: mention.end for mention in mentions}
    names = {text[mention.start : mention.end] for mention in mentions}
    found = []
    for bracket in _BRACKETED.finditer(text) if mentions else ():
        is_spaced = text[bracket.start() - 1] == " "
        end = bracket.start() - is_spaced
        if end in start_of or (is_spaced and (bracket[1] in names or _word_before(text, end) in names)):
            found.append(_definition(text, bracket, start_of, end_of))
    found += (_apposition(text, long, short) for long, short in pairwise(mentions) if short.start - long.end <= 5)
    return [definition for definition in found if definition]


def rival_definitions(text: str, definition: Definition) -> list[Definition]:
    """The shortest few long forms that end where this one does and that the short form fits."""
    return _fits(text, definition.short, _clause_ending(text, definition.long.end))[:_MAX_RIVALS]


def abbreviates(short: str, long: str) -> bool:
    letters, spelled = name_key(short), name_key(long)
    return len(spelled) > len(letters) + 1 and _is_subsequence([c for c in letters if c.isalpha()], spelled)


def spells_out(long: str, key: str) -> bool:
    """Whether a name of several words is what a symbol's key abbreviates."""
    words = _words(long, Span(0, len(long)))
    return len(words) > 1 and len(key) > 2 and key[0] in {word.key[0] for word in words} and abbreviates(key, long)


def _apposition(text: str, long: Mention, short: Mention) -> Definition | None:
    """A definition without brackets: "Janus kinase binding protein 1, JBP1"."""
    if " " not in long.text or text[long.end : short.start] not in _APPOSITION_GAPS or not _is_short_form(short.text):
        return None
    found = _fit(text, Span(short.start, short.end), _words(text, Span(long.start, long.end)), long.end)
    return found if found and found.by_initials else None


def _word_before(text: str, end: int) -> str:
    return text[max(0, end - _MAX_SHORT_LENGTH - 1) : end].rpartition(" ")[2].lstrip("([")


def _definition(
    text: str, bracket: re.Match[str], start_of: dict[int, int], end_of: dict[int, int]
) -> Definition | None:
    inner = Span(
        bracket.start(1) + len(bracket[1]) - len(bracket[1].lstrip()), bracket.start(1) + len(bracket[1].rstrip())
    )
    # The first of several names: "(MRP5/ABCC5)".
    if text.startswith(("/", " or "), end_of.get(inner.start, inner.end)):
        inner = Span(inner.start, end_of.get(inner.start, inner.end))
    end = bracket.start()
    while end and text[end - 1] == " ":
        end -= 1
    if _is_short_form(text[inner.start : inner.end]) and (
        definition := _long_form_before(text, inner, _clause_ending(text, end), start_of.get(end))
    ):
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
    found = _fits(text, short, clause)
    best = next((definition for definition in found if definition.by_initials), found[0] if found else None)
    if mention_start is None or mention_start < clause.start or (best and best.long.start <= mention_start):
        return best
    # Tagged words before a whole long form often only describe it: "oncogenic host gene 1 (HG1)".
    if best and _DESCRIPTION.fullmatch(text, mention_start, best.long.start):
        return best
    # Short forms skip the start of a name or move its number: "c-Jun N-terminal kinase (JNK)".
    tagged_form = text[mention_start : clause.end]
    if len(name_key(tagged_form)) > 2 * len(letters) and abbreviates(letters, tagged_form):
        return Definition(short, Span(mention_start, clause.end), by_initials=bool(best and best.by_initials))
    return best


def _fits(text: str, short: Span, clause: Span) -> list[Definition]:
    """The shortest first."""
    words, initial = _words(text, clause), _letters(text, short)[0]
    starts = (index for index in reversed(range(len(words))) if words[index].key[0] == initial)
    return list(filter(None, (_fit(text, short, words[index:], clause.end) for index in starts)))


def _clause_ending(text: str, end: int) -> Span:
    reach = max(0, end - _MAX_LONG_LENGTH)
    return Span(max((mark.end() for mark in _CLAUSE_BREAK.finditer(text, reach, end)), default=reach), end)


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

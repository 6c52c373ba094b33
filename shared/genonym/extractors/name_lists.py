"""Reads the names on either side of a cue such as "also known as".

A tagged mention settles where a name ends; without one, the name's shape or the punctuation does.
"""

import re

from genonym.passage import Passage
from genonym.text.definitions import Span

MAX_NAMES = 12
_REACH = 200
_MAX_SYMBOL_LENGTH = 31

_SYMBOL_BEFORE = re.compile(r"(?<![\w‐‑-])[^\W_][\w‐‑.-]{1,30}$")
_SYMBOL_AFTER = re.compile(r"[^\W_](?:[\w‐‑-]|\.(?=\d)){1,30}")
_SYMBOL_SHAPE = re.compile(r".[A-Z]|[^\W\d_].*\d")
_PHRASE = re.compile(
    r"(?:(?!(?:and|or|is|are|was|in|by|because|which|that|an?|one)\b)[^\W_][\w‐‑'-]*+ ?){1,6}?(?=[,;)\]]|\.\s| \(| or )"
)
_HEAD_NOUN_BEFORE = re.compile(r" (?:gene|protein|locus|mRNA)$")
_HEAD_NOUN = re.compile(r" (?:gene|protein|locus)\b| in (?:humans?|mice|mammals|yeast|vertebrates|rodents)\b")
_LEAD_IN = re.compile(r"\s*(?:the )?(?:(?:human|mouse|murine|rat|gene|protein) (?=\S*[A-Z0-9]))?[\"'“‘]?")
_END_OF_ITEM = re.compile(r"[\"'”’]?(?=\s?[,;:/)\]—–]|\.(?:\s|$)|$| [(\[]| (?:and|or|is|was|has|which|that)\b)")
_BRACKET_AFTER = re.compile(r" [(\[]([^()\[\]]{2,120})[)\]]")
# The bracket then abbreviates only the start of a longer name: "zinc finger (ZF) domain protein 1".
_GOES_ON = re.compile(r"[ -](?:domain|motif|repeat|containing|like)\b")
_BRACKET_BEFORE = re.compile(r"\s*[(\[]([^()\[\]]{2,120})[)\]]$")
_OPEN_BRACKET_BEFORE = re.compile(r"\s*[(\[]$")
_SEPARATOR = re.compile(r",? (?:and/or|and|or) |, ?| ?/ ?")
_LIST_BEFORE = re.compile(r"(?:,? and|,) $")
_CLOSED = re.compile(r"\s?[,;.)\]]|$")


def names_before(passage: Passage, end: int) -> list[Span]:
    """The names of the one thing that ends at `end`: "X", "long form (X)" or, in a bracket, "long form (X"."""
    text = passage.text
    if end not in passage.mention_ending and (noun := _search_before(_HEAD_NOUN_BEFORE, text, end)):
        end = noun.start()
    if end not in passage.mention_ending and (bracket := _search_before(_BRACKET_BEFORE, text, end)):
        inner = _name_ending(passage, bracket.end(1))
        if not inner or inner.start != bracket.start(1):
            return []
        return [*_outer_name(passage, inner, bracket.start()), inner]
    name = _name_ending(passage, end)
    if name and (bracket := _search_before(_OPEN_BRACKET_BEFORE, text, name.start)):
        return [*_outer_name(passage, name, bracket.start()), name]
    return [name] if name else []


def coordinated_before(passage: Passage, name: Span) -> list[Span]:
    """The tagged names of the list "A, B and C" that ends with `name`."""
    names = [name]
    while len(names) < MAX_NAMES and (joint := _search_before(_LIST_BEFORE, passage.text, names[0].start)):
        earlier = passage.mention_ending.get(joint.start())
        if not earlier or (len(names) == 1 and "and" not in joint[0]):
            break
        names.insert(0, Span(earlier.start, earlier.end))
    return names


def names_after(passage: Passage, start: int, *, enclosed: bool) -> list[list[Span]]:
    """The items of the list that starts at `start`; an item is a name with any abbreviation of it.

    Outside a bracket the sentence goes on after the list, so commas and "and" count only in a list that ends well.
    """
    text = passage.text
    items: list[list[Span]] = []
    separators: list[str] = []
    end = start
    while len(items) < MAX_NAMES and (item := _item_at(passage, start, is_first=not items)):
        items.append(item[0])
        end = item[1]
        if not (separator := _SEPARATOR.match(text, end)):
            break
        separators.append(separator[0].strip())
        start = separator.end()
    separators = separators[: max(len(items) - 1, 0)]
    if enclosed:
        return items
    for count in range(len(items), 1, -1):
        last = separators[count - 2]
        is_closed = count < len(items) or _CLOSED.match(text, end)
        if last in ("or", "/", ", or") or (is_closed and (last == "and" or (last == ", and" and count > 2))):
            return items[:count]
    return items[:1]


def symbol_after(text: str, start: int) -> Span | None:
    return _if_symbol(_SYMBOL_AFTER.match(text, start))


def symbol_before(text: str, end: int) -> Span | None:
    return _if_symbol(_SYMBOL_BEFORE.search(text, max(0, end - _MAX_SYMBOL_LENGTH), end))


def _if_symbol(word: re.Match[str] | None) -> Span | None:
    return Span(*word.span()) if word and _SYMBOL_SHAPE.search(word[0]) else None


def _item_at(passage: Passage, start: int, *, is_first: bool) -> tuple[list[Span], int] | None:
    text = passage.text
    if start not in passage.mention_starting and (lead_in := _LEAD_IN.match(text, start)):
        start = lead_in.end()
    for name in _names_starting(passage, start, allow_phrase=is_first):
        noun = _HEAD_NOUN.match(text, name.end)
        if closing := _END_OF_ITEM.match(text, noun.end() if noun else name.end):
            if not (bracket := _BRACKET_AFTER.match(text, closing.end())):
                return [name], closing.end()
            if _GOES_ON.match(text, bracket.end()):
                return None
            inner = Span(*bracket.span(1))
            is_name = passage.mention_at(inner) or passage.long_forms.get(inner.start) == name
            return [name, inner] if is_name else [name], bracket.end()
    return None


def _names_starting(passage: Passage, start: int, *, allow_phrase: bool) -> list[Span]:
    mention = passage.mention_starting.get(start)
    names = [Span(start, mention.end)] if mention else []
    if symbol := symbol_after(passage.text, start):
        names.append(symbol)
    if allow_phrase and (phrase := _PHRASE.match(passage.text, start, start + _REACH)):
        names.append(Span(start, start + len(phrase[0].rstrip())))
    return names


def _name_ending(passage: Passage, end: int) -> Span | None:
    if mention := passage.mention_ending.get(end):
        return Span(mention.start, end)
    return symbol_before(passage.text, end)


def _outer_name(passage: Passage, inner: Span, end: int) -> list[Span]:
    if long_form := passage.long_forms.get(inner.start):
        return [long_form]
    mention = passage.mention_ending.get(end)
    return [Span(mention.start, end)] if mention else []


def _search_before(pattern: re.Pattern[str], text: str, end: int) -> re.Match[str] | None:
    return pattern.search(text, max(0, end - _REACH), end)

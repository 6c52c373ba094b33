"""GPE: written patterns such as "X, also known as A, B and C", and filters for what they get wrong."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

from genonym.extractors.matches import Match
from genonym.extractors.name_lists import coordinated_before, names_after, names_before
from genonym.extractors.phrases import described_name, is_in_collective, is_part_of_phrase
from genonym.passage import Passage
from genonym.text.definitions import Span

_NAMED = r"""(?:(?:known|referred\ to|denoted|designated|abbreviated)\ as
    | (?:called|named|termed|designated|denoted|dubbed)(?:\ as)?)"""
_CUE = re.compile(
    rf"""\b(?:
        (?P<also_known_as>(?:also|otherwise|alternatively|(?:more\ |also\ )?commonly|better|often|sometimes)\ {_NAMED}
            | known\ also\ as | alias(?:es)?:? | a\.k\.a\.? | aka | synonyms?:? | syn\.)
      | (?P<formerly>(?:formerly|previously|originally|initially)\ {_NAMED} | formerly)
      | (?P<renamed>(?:re-?named?|redesignated?)(?:\ as|\ to)? | now\ {_NAMED})
      | (?P<termed>(?:here(?:in)?(?:after)?|henceforth)\ {_NAMED} | {_NAMED}(?:\ here(?:in|after)?)? | hereafter
            | (?<=we\ )(?:name|term|call|designate|refer\ to\ as))
      | (?P<encoded_by>(?:en)?coded\ by)
      | (?P<encodes>encodes|encoding|codes\ for|coding\ for)
    )\ """,
    re.VERBOSE,
)
# Every cue has one of these words, and looking for them is far cheaper than looking for the cues.
_CUE_WORDS = frozenset(
    b"known referred refer denoted designate designated redesignate redesignated abbreviated call called name named "
    b"rename renamed term termed dubbed alias aliases aka k syn synonym synonyms formerly "
    b"hereafter encoded coded encodes encoding codes coding".split()
)
_CUE_REACH = 30
_LEAD_UP = re.compile(
    r"(?:\s*(?P<mark>[,;(\[—–]|\s-)\s*|\s+)"
    r"(?:(?:which|that|and|is|was|has|have|been|be|we|now|here|recently|since|later|thus|therefore|also)\s+)*$"
)
_LEAD_UP_REACH = 50
_RESPECTIVELY = re.compile(r",? respectively")
_GENE_WORD = re.compile(r"\b(?:gene|protein)\b")
_REFERS_BACK = re.compile(r"[.] (?:(?:This|The) (?:gene|protein)|It)$")


def find_patterns(passage: Passage) -> Iterator[Match]:
    """Each match's pattern is its kind of cue."""
    for cue in _find_cues(passage):
        kind = str(cue.lastgroup).replace("_", " ")
        for first, second in _pairs_at(passage, cue):
            if _is_about_genes(passage, kind, first, second):
                yield Match(first, second, kind)


def has_cue(text: str) -> bool:
    return bool(_CUE.search(text))


def _find_cues(passage: Passage) -> Iterator[re.Match[str]]:
    words = sorted(_CUE_WORDS & passage.distinct_words)
    places = sorted(found.start() for word in words for found in _word_pattern(word).finditer(passage.text))
    searched = 0
    for place in places:
        cue = _CUE.search(passage.text, max(searched, place - _CUE_REACH), place + _CUE_REACH)
        if cue and cue.start() <= place:
            searched = cue.end()
            yield cue


@cache
def _word_pattern(word: bytes) -> re.Pattern[str]:
    return re.compile(rf"{word.decode()}\b")


def _pairs_at(passage: Passage, cue: re.Match[str]) -> list[tuple[Span, Span]]:
    text = passage.text
    lead_up = _LEAD_UP.search(text, max(0, cue.start() - _LEAD_UP_REACH), cue.start())
    subjects = _subjects(passage, lead_up.start()) if lead_up else []
    if not lead_up or not subjects:
        return []
    enclosed = lead_up["mark"] in ("(", "[") or _is_in_bracket(text, subjects[0].start, cue.start())
    items = names_after(passage, cue.end(), enclosed=enclosed)
    # Several genes encode the parts of one thing, and none of them is that thing.
    if not items or (cue.lastgroup in ("encodes", "encoded_by") and len(items) > 1):
        return []
    listed = coordinated_before(passage, subjects[0])
    if len(listed) > 1 and (len(listed) == len(items) or _RESPECTIVELY.match(text, items[-1][-1].end)):
        paired = zip(listed[-len(items) :], items, strict=False)
        return [(subject, name) for subject, item in paired for name in item] if len(listed) >= len(items) else []
    if len(listed) > 1 and (not enclosed or is_in_collective(passage, subjects[0])):
        return []
    if len(subjects) == 1 and is_part_of_phrase(passage, subjects[0]):
        subjects = list(filter(None, [described_name(passage, subjects[0])]))
    names = [name for item in items for name in item]
    # After a weaker cue, a list more often names several things: "two genes, termed A and B".
    is_list_of_aliases = cue.lastgroup in ("also_known_as", "formerly") and subjects
    among_items = [pair for one, other in combinations(items, 2) for pair in product(one, other)]
    return [*product(subjects, names), *(among_items if is_list_of_aliases else ())]


def _subjects(passage: Passage, end: int) -> list[Span]:
    """After "This gene", the subject is the one gene that the sentence before names."""
    if not (pronoun := _REFERS_BACK.search(passage.text, max(0, end - _LEAD_UP_REACH), end)):
        return names_before(passage, end)
    start, stop = passage.sentences.span(pronoun.start(), pronoun.start() + 1)
    named = {m.text: Span(m.start, m.end) for m in passage.mentions_between(start, stop)}
    return list(named.values()) if len(named) == 1 else []


def _is_in_bracket(text: str, start: int, end: int) -> bool:
    return sum(text.count(mark, start, end) for mark in "([") > sum(text.count(mark, start, end) for mark in ")]")


def _is_about_genes(passage: Passage, kind: str, first: Span, second: Span) -> bool:
    """The tagger's word is enough but not needed: "the XYZ1 gene (also known as ABC2)" says so itself."""
    tagged = [passage.mention_at(name) is not None for name in (first, second)]
    if all(tagged):
        return True
    if kind in ("encodes", "encoded by"):
        return False
    # Only a strong cue may introduce a name that looks like plain words: "ISG15, termed ISGylation" is none.
    untagged = passage.name(second if tagged[0] else first)
    if kind == "termed" and re.search(r"[a-z]{5}", untagged):
        return False
    return any(tagged) or bool(_GENE_WORD.search(passage.text, max(0, first.start - 9), second.end + 9))

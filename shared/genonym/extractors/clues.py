"""What the rest of a document says about two neighbouring names. No clue depends on which names they are."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import islice, pairwise

from genonym.extractors.contexts import is_in_brackets, terms_of
from genonym.extractors.models import DEFINITION, Found
from genonym.extractors.name_lists import coordinated_before
from genonym.extractors.phrases import is_in_collective, is_part_of_phrase
from genonym.passage import Passage
from genonym.records import Mention, MentionType
from genonym.text.definitions import Span, abbreviates
from genonym.text.names import is_plural_symbol, name_key

_SURE = 0.9
_REACH = 40
_NEAR = 100
# More places than this say nothing new, and a long text must not cost their square.
_MAX_PLACES = 12
_SECTION = 8000
_JOINTS = {"(": "bracket", "[": "bracket", "/": "slash", "or": "or", ",": "comma", ";": "comma"}
_NUMBER = re.compile(r"\d+")
_SEVERAL = re.compile(r" and | or |[a-z]{3}/")
_CLOSING = re.compile(r"\s?[)\]]")
_REST_OF_LIST = re.compile(r"(?:/[^\s/()]{1,20}){1,6}")
_CLASS_OF_WORD = {
    word: name
    for name, words in {
        "joint thing": "pathway pathways axis signaling signalling signal cascade complex complexes ratio system "
        "fusion interaction interactions heterodimer heterodimers dimer module loop circuit network double",
        "singular": "is was has does acts plays binds encodes interacts regulates promotes inhibits functions "
        "gene protein a an which its itself locus mrna",
        "plural": "are were have do act play bind interact regulate promote inhibit both genes proteins kinases "
        "factors receptors family two their",
    }.items()
    for word in words.split()
}


class Clues:
    """Reads one passage. A clue is a short phrase, and the calibration has a weight for each that tells anything."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._known_clues: dict[tuple[Span, Span], list[str]] = {}
        self._known_places: dict[tuple[str, int], list[Span]] = {}

    def about(self, first: Span, second: Span, joint: str | None = None) -> Found:
        """`joint` says how the names are joined, where more is known of that than the marks between them."""
        between = terms_of(self._passage.text[first.end : second.start])
        # Several extractors may find one pair.
        clues = self._known_clues[first, second] = self._known_clues.get((first, second)) or [
            *self._name_clues(first, second),
            *self._neighbour_clues(first, second),
            *self._document_clues(first, second),
            f"between {' '.join(term for term in between if not term[0].isalnum() or term in ('and', 'or'))}",
        ]
        return Found(joint or self._joint(first, second, between), clues)

    def about_definition(self, first: Span, second: Span) -> Found:
        """Whether the long form is cut right, and whether it names a gene."""
        passage, text = self._passage, self._passage.text
        short, long = (first, second) if first.start in passage.long_forms else (second, first)
        words, letters = terms_of(passage.name(long)), name_key(passage.name(short))
        covering = [m for m in passage.mentions_between(long.start - _NEAR, long.end) if m.end > long.start]
        before = terms_of(text[max(0, long.start - _REACH) : long.start])[-1:] or ["^"]
        cut = (
            "untagged"
            if not covering
            else f"{_order(long.start, covering[0].start)} {_order(long.end, covering[-1].end)}"
        )
        initials = [name_key(word)[:1] for word in words if word[0].isalpha() and len(word) > 3]
        unexplained = min(sum(initial not in letters for initial in initials), 3)
        kinds = f"long {self._kind(covering[-1]) if covering else 'not'}, short {self._tagging(short)}"
        clues = [
            *(f"cut {cut}", f"cut {cut}, {unexplained} words unexplained", f"{unexplained} words unexplained"),
            f"cut {cut}, starts with the initial {name_key(words[0])[:1] == letters[0]}",
            f"cut {cut}, as first read {passage.long_forms[short.start] == long}",
            *(kinds, f"short {self._tagging(short)}", f"short {_form(passage.name(short))}"),
            *(f"long {_form(passage.name(long))}", f"long starts {words[0]}", f"long ends {words[-1]}"),
            *(f"long starts -{words[0][-2:]}", f"long ends -{words[-1][-3:]}", f"long after {before[0]}"),
            *(f"long has {word}" for word in dict.fromkeys(words)),
            f"long starts a word {text[long.start - 1 : long.start] in ('', ' ', '(', '[')}",
            f"long recurs {len(self._places(long)) > 1}",
            f"short recurs {min(len(self._places(short)), 4)}",
            f"numbers {_compare_numbers(letters, name_key(passage.name(long)))}",
            f"holds the short form {letters in name_key(passage.name(long))}",
            f"short first {short == first}",
            f"bracketed {text[second.start - 1] in '(['}",
            *self._following_clues(second.end),
        ]
        return Found(DEFINITION, clues)

    def _joint(self, first: Span, second: Span, between: Sequence[str]) -> str:
        joint = _JOINTS.get(between[0], "words") if between else "words"
        if (
            len(between) > 1
            and joint not in ("bracket", "slash")
            and not self._passage.mentions_between(first.end, second.start)
        ):
            return "words"
        if joint != "bracket" and is_in_brackets(self._passage.text, first.end):
            joint += " in brackets"
        return f"far {joint}" if len(between) > 1 else joint

    def _name_clues(self, first: Span, second: Span) -> list[str]:
        one, other = self._passage.name(first), self._passage.name(second)
        short, long = sorted((one, other), key=len)
        short_key, long_key = name_key(short), name_key(long)
        clues = [f"tagged {self._tagging(first)}, {self._tagging(second)}", f"forms {_form(one)}, {_form(other)}"]
        clues += (f"first {self._tagging(first)}", f"second {self._tagging(second)}")
        if " " in long or long[1:].islower():
            words = terms_of(long)
            clues += (f"long ends {words[-1]}", f"long starts {words[0]}", f"long has {min(len(words), 8)} words")
            clues.append(f"short ends {'in a number' if short[-1].isdigit() else 'in a letter'}")
        if short_key in long_key:
            where = "start" if long_key.startswith(short_key) else "end" if long_key.endswith(short_key) else "middle"
            clues += ("one holds the other", f"one holds the other at its {where}")
        elif abbreviates(short, long):
            clues.append("one abbreviates the other")
        elif short_key[:2] == long_key[:2]:
            clues.append("start alike")
        clues.append(f"numbers {_compare_numbers(name_key(one), name_key(other))}, {_form(one)}, {_form(other)}")
        if _SEVERAL.search(long):
            clues.append("long names several")
        return clues

    def _tagging(self, name: Span) -> str:
        if not (mention := self._passage.mention_at(name)):
            return "partly" if self._passage.overlaps_mention(name) else "not"
        return self._kind(mention)

    @staticmethod
    def _kind(mention: Mention) -> str:
        kind = "family" if mention.type is MentionType.FAMILY else "gene"
        return f"{'listed ' * bool(mention.family)}{kind}{'' if mention.score >= _SURE else '?'}"

    def _neighbour_clues(self, first: Span, second: Span) -> list[str]:
        passage, text = self._passage, self._passage.text
        before = list(terms_of(text[max(0, first.start - _REACH) : first.start])[:-4:-1] or "^")
        if {first.start - 1, first.start - 2} & passage.mention_ending.keys():
            before[text[first.start - 2 : first.start].strip() in _JOINTS] = "GENE"
        clues = [f"after {before[0]}", f"after {' '.join(before[:2])}", *(f"soon after {term}" for term in before)]
        clues += self._following_clues(second.end)
        if first.start < len(passage.document.title) and passage.document.abstract:
            clues.append("in the title")
        if is_part_of_phrase(passage, first):
            clues.append("part of a phrase")
        if len(coordinated_before(passage, first)) > 1:
            clues.append("ends a collective" if is_in_collective(passage, first) else "ends a list")
        if (opening := text.rfind("(", max(0, first.start - _REACH), first.start)) > 0 and is_in_brackets(
            text, first.start
        ):
            owner = passage.mention_ending.get(opening - 1)
            belongs = f"bracket belongs to {f'{self._kind(owner)} {_form(owner.text)}' if owner else 'nothing'}"
            is_filled = opening + 1 == first.start and _CLOSING.match(text, second.end)
            clues += (belongs, f"{belongs}, and holds only these" if is_filled else "bracket holds more")
        if first.start in passage.long_forms:
            clues.append("first is a short form")
        if second.start in passage.long_forms:
            clues.append("second is a short form")
        if not passage.long_forms.keys().isdisjoint(range(first.end + 1, second.start)):
            clues.append("a short form between")
        return clues

    def _following_clues(self, end: int) -> list[str]:
        text = self._passage.text
        clues = []
        for name, pattern in (("more slashes", _REST_OF_LIST), ("bracket closes", _CLOSING)):
            if skipped := pattern.match(text, end):
                clues.append(name)
                end = skipped.end()
        following = terms_of(text[end : end + _REACH])[:3] or ("$",)
        if end + 1 in self._passage.mention_starting:
            following = (text[end], "GENE")
        clues += (f"before {following[0]}", f"before {' '.join(following[:2])}", f"before -{following[0][-1]}")
        clues += (f"soon before {_CLASS_OF_WORD.get(term, term)}" for term in following)
        return [*clues, f"before {_CLASS_OF_WORD.get(following[0], 'another word')}"]

    def _document_clues(self, first: Span, second: Span) -> list[str]:
        """An author picks one of two synonyms or keeps them joined; two genes go on to act apart."""
        text = self._passage.text
        one, other = self._passage.name(first), self._passage.name(second)
        places = sorted((place, name) for span, name in ((first, one), (second, other)) for place in self._places(span))
        joined = text[first.end : second.start]
        alone, together = Counter(name for _, name in places), 0
        clues: list[str] = []
        for (left, left_name), (right, right_name) in pairwise(places):
            gap = text[left.end : min(right.start, left.end + _NEAR)]
            if left_name == right_name or len(gap) == _NEAR:
                continue
            if gap == joined or gap.strip() in ("/", "("):
                together += 1
                alone.subtract((one, other))
                if left != first:
                    clues += (f"elsewhere {clue}" for clue in self._following_clues(right.end) if "soon" in clue)
                    clues.append(f"elsewhere joined {'alike' if left_name == one else 'in reverse'}")
            elif self._passage.sentences.share_one(left.start, right.start):
                clues.append(f"also joined by {gap.strip()}" if len(gap) <= 5 else "act apart in a sentence")
        counts = [min(max(alone[name], 0), 3) for name in (one, other)]
        clues += (f"alone {counts[0]}, {counts[1]}", f"alone at least {min(counts)}", f"together {min(together, 4)}")
        clues.append(f"together {min(together, 2)}, alone {min(counts) > 0}, {max(counts) > 0}")
        clues.append(f"named before {len({name for place, name in places if place.start < first.start})}")
        if (self._slashed[one] | self._slashed[other]) - {one, other}:
            clues.append("slashed with a third")
        return list(dict.fromkeys(clues))

    def _places(self, span: Span) -> list[Span]:
        """Where the same name stands: in a long text, within the same section."""
        name, section = key = self._passage.name(span), span.start // _SECTION
        if key not in self._known_places:
            places = self._passage.places(name, section * _SECTION, (section + 1) * _SECTION + len(name))
            self._known_places[key] = list(islice(places, _MAX_PLACES))
        return self._known_places[key]

    @cached_property
    def _slashed(self) -> dict[str, set[str]]:
        partners = defaultdict(set)
        for left, right in pairwise(self._passage.mentions):
            if right.start == left.end + 1 and self._passage.text[left.end] == "/":
                partners[left.text].add(right.text)
                partners[right.text].add(left.text)
        return partners


def _compare_numbers(key: str, other: str) -> str:
    numbers, others = _NUMBER.findall(key), _NUMBER.findall(other)
    if numbers and others:
        return "alike" if numbers[-1] == others[-1] else "unlike"
    return "in the first" if numbers else "in the second" if others else "in neither"


def _order(offset: int, other: int) -> str:
    return "at" if offset == other else "before" if offset < other else "after"


def _form(name: str) -> str:
    if is_plural_symbol(name) or (name[-1] == "s" and name[-5:].islower()):
        return "plural"
    if " " in name:
        return "phrase"
    if len(name) > 5 and name[1:6].isalpha() and name[1:6].islower():
        return "word"
    return "short symbol" if len(name) < 3 else "symbol"

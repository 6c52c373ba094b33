"""A document with its mentions: what the disambiguator and the extractors read."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import itemgetter

from genonym.records import Document, Mention
from genonym.text.definitions import Definition, Span, find_definitions
from genonym.text.sentences import Sentences
from genonym.text.tokens import rough_words, with_plain_spaces

_OF_TEXT = ("document", "_written", "text", "distinct_words", "sentences")


class Passage:
    """Sentences and definitions are found on first use, once for all readers."""

    def __init__(self, document: Document, mentions: Sequence[Mention]) -> None:
        self.document = document
        self._written = document.text
        self.text = with_plain_spaces(self._written)
        self.mentions = mentions

    def with_mentions(self, mentions: Sequence[Mention]) -> "Passage":
        """What depends on the text alone carries over, and the definitions too if the spans are the same."""
        passage = object.__new__(Passage)
        kept = (*_OF_TEXT, *(("definitions", "long_forms") if len(mentions) == len(self.mentions) else ()))
        vars(passage).update({name: value for name, value in vars(self).items() if name in kept}, mentions=mentions)
        return passage

    def name(self, span: Span) -> str:
        """The span as the document spells it."""
        return self._written[span.start : span.end]

    def mention_at(self, span: Span) -> Mention | None:
        mention = self.mention_starting.get(span.start)
        return mention if mention and mention.end == span.end else None

    def mentions_between(self, start: int, end: int) -> Sequence[Mention]:
        """Those that start in the range."""
        first, stop = (bisect_left(self.mentions, offset, key=itemgetter(0)) for offset in (start, end))
        return self.mentions[first:stop]

    def places(self, name: str, first: int = 0, stop: int | None = None) -> Iterator[Span]:
        """Where the name stands as a word, tagged or not."""
        text, start = self._written, first - 1
        while (start := text.find(name, start + 1, stop)) >= 0:
            end = start + len(name)
            if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
                yield Span(start, end)

    def overlaps_mention(self, span: Span) -> bool:
        earlier = bisect_left(self.mentions, span.end, key=itemgetter(0))
        return earlier > 0 and self.mentions[earlier - 1].end > span.start

    @cached_property
    def names(self) -> dict[str, list[Mention]]:
        """The mentions of each name as it is written."""
        names: dict[str, list[Mention]] = {}
        for mention in self.mentions:
            names.setdefault(mention.text, []).append(mention)
        return names

    @cached_property
    def mention_starting(self) -> dict[int, Mention]:
        return {mention.start: mention for mention in self.mentions}

    @cached_property
    def mention_ending(self) -> dict[int, Mention]:
        return {mention.end: mention for mention in self.mentions}

    @cached_property
    def distinct_words(self) -> set[bytes]:
        return set(rough_words(self.text))

    @cached_property
    def sentences(self) -> Sentences:
        return Sentences(self.document)

    @cached_property
    def definitions(self) -> list[Definition]:
        return find_definitions(self.text, self.mentions)

    @cached_property
    def long_forms(self) -> dict[int, Span]:
        """The long form of each short form that is defined, by the offset at which the short form starts."""
        return {definition.short.start: definition.long for definition in self.definitions}

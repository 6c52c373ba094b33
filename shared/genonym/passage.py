"""A document with its mentions: what the disambiguator and the extractors read."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter

from genonym.records import Document, Mention
from genonym.text.definitions import Definition, Span, find_definitions
from genonym.text.sentences import Sentences
from genonym.text.tokens import rough_words, with_plain_spaces


class Passage:
    """Sentences and definitions are found on first use, once for all readers."""

    def __init__(self, document: Document, mentions: Sequence[Mention]) -> None:
        self.document = document
        self._written = document.text
        self.text = with_plain_spaces(self._written)
        self.mentions = mentions

    def relinked(self, mentions: Sequence[Mention]) -> "Passage":
        """The passage with the same spans linked anew. What depends on the text and the spans alone carries over."""
        passage = Passage(self.document, mentions)
        vars(passage).update({name: vars(self)[name] for name in ("words", "definitions") if name in vars(self)})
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

    def overlaps_mention(self, span: Span) -> bool:
        earlier = bisect_left(self.mentions, span.end, key=itemgetter(0))
        return earlier > 0 and self.mentions[earlier - 1].end > span.start

    @cached_property
    def mention_starting(self) -> dict[int, Mention]:
        return {mention.start: mention for mention in self.mentions}

    @cached_property
    def mention_ending(self) -> dict[int, Mention]:
        return {mention.end: mention for mention in self.mentions}

    @cached_property
    def words(self) -> list[bytes]:
        return rough_words(self.text)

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

"""Long forms and their short forms, where either is a gene name."""

import re
from collections.abc import Iterator

from genonym.extractors.matches import Match
from genonym.passage import Passage
from genonym.text.definitions import Definition, Span, abbreviates, rival_definitions
from genonym.text.names import bare_forms

_HEAD_NOUN = re.compile(r"(?<=\w) (?:protein|gene|gene product|enzyme)$")


def find_abbreviations(passage: Passage) -> Iterator[Match]:
    """A match for each reading of where a long form starts and ends; the best-scoring one will stand.

    Its pattern says how closely the short form follows the long one.
    """
    for definition in passage.definitions:
        if definition.long.end in passage.mention_ending or passage.mention_at(definition.short):
            for reading in _readings(passage, definition):
                first, second = sorted((reading.long, reading.short))
                yield Match(first, second, "initials" if reading.by_initials else "letters")


def short_form(passage: Passage, match: Match) -> Span:
    return match.first if match.first.start in passage.long_forms else match.second


def _readings(passage: Passage, definition: Definition) -> list[Definition]:
    long, short = definition.long, definition.short
    tagged = passage.mention_ending.get(long.end)
    readings = {long: definition}
    if long.start < short.start and not (definition.by_initials and passage.mention_at(long)):
        for rival in rival_definitions(passage.text, definition):
            readings[rival.long] = rival
        if tagged and (tagged.start < long.start or _may_stand_for(passage, definition, tagged.text)):
            span = Span(tagged.start, tagged.end)
            readings.setdefault(span, Definition(short, span, by_initials=False))
    for span, reading in list(readings.items()):
        noun = _HEAD_NOUN.search(passage.text, span.start, span.end)
        if noun and noun[0][1] not in passage.name(short)[-2:].lower():
            bare = Span(span.start, noun.start())
            readings[bare] = Definition(short, bare, reading.by_initials)
    return list(readings.values())


def _may_stand_for(passage: Passage, definition: Definition, end_of_long_form: str) -> bool:
    """The end of "human c-Rel" may, and that of "inhibitor of activated STAT1" may not."""
    short, long = passage.name(definition.short), passage.name(definition.long)
    return end_of_long_form in bare_forms(long) or abbreviates(bare_forms(short)[-1], end_of_long_form)

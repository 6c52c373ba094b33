"""Long forms and their short forms, where either is a gene name."""

from collections.abc import Iterator

from genonym.extractors.matches import Match
from genonym.passage import Passage
from genonym.records import MentionType
from genonym.text.definitions import Definition


def find_abbreviations(passage: Passage) -> Iterator[Match]:
    """Each match's pattern is its kind of definition; training measures each kind's precision."""
    for definition in passage.definitions:
        if tagging := _tagging(passage, definition):
            first, second = sorted((definition.long, definition.short))
            yield Match(first, second, f"{tagging}, {'initials' if definition.by_initials else 'letters'}")


def _tagging(passage: Passage, definition: Definition) -> str | None:
    # The tagger often takes a describing word or two along with the long form.
    ending = passage.mention_ending.get(definition.long.end)
    long = ending if ending and ending.start <= definition.long.start else None
    short = passage.mention_at(definition.short)
    if not long and not short:
        return None
    if all(mention.type is MentionType.FAMILY for mention in (long, short) if mention):
        return "family"
    return "both genes" if long and short else "long gene" if long else "short gene"

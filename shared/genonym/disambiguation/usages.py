"""Groups a document's mentions into usages: names that mean one thing there, and are resolved together."""

from dataclasses import dataclass, field
from functools import lru_cache

from genonym.disambiguation.candidates import Candidates, Way
from genonym.disambiguation.concepts import LENDERS
from genonym.disambiguation.coordination import coordinated_names
from genonym.passage import Passage
from genonym.records import Mention, MentionType
from genonym.reference import Family
from genonym.reference.species import HUMAN
from genonym.text.definitions import Definition
from genonym.text.names import bare_forms, is_plural_symbol, name_key


@dataclass(slots=True, eq=False)
class Usage:
    """A defined name is known by its long form, with the `short` one as a second witness.

    `family_share` is the share of its mentions that the tagger takes for a family's.
    """

    name: str
    family: Family | None
    is_coordinated: bool = False
    short: str | None = None
    is_long_form_tagged: bool = False
    by_initials: bool = False
    mentions: list[Mention] = field(default_factory=list)
    family_share: float = 0.0


class Usages:
    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self._parts = lru_cache(maxsize=12_000)(self._find_parts)
        self._family = lru_cache(maxsize=1 << 12)(self._find_family)

    def find(self, passage: Passage) -> dict[str, list[Usage]]:
        """The usage of each name as it is written. A name such as "ERK1/2" has one for each of its genes."""
        by_key: dict[str, list[Usage]] = {}
        for definition in passage.definitions:
            short, long = name_key(passage.name(definition.short)), self._long_form(passage, definition)
            usages = by_key.setdefault(short, by_key.get(short) or self._defined(passage, definition, long))
            for form in bare_forms(long):
                by_key.setdefault(name_key(form), usages)
        by_name = {}
        for name, mentions in passage.names.items():
            key = name_key(name)
            if key not in by_key:
                by_key[key] = [Usage(*part) for part in self._parts(name)]
            by_name[name] = by_key[key]
            for usage in by_key[key]:
                usage.mentions += mentions
                kinds = [mention.type for mention in usage.mentions]
                usage.family_share = kinds.count(MentionType.FAMILY) / len(kinds)
        return by_name

    def _long_form(self, passage: Passage, definition: Definition) -> str:
        """A listed name may begin before the abbreviation's letters do: "RNA polymerase II (Pol II)"."""
        whole = passage.mention_ending.get(definition.long.end)
        if whole and whole.start < definition.long.start and self._candidates.listings(whole.text):
            return whole.text
        return passage.name(definition.long)

    def _defined(self, passage: Passage, definition: Definition, long: str) -> list[Usage]:
        short = passage.name(definition.short)
        if len(parts := self._parts(short)) > 1:
            return [Usage(*part) for part in parts]
        # The long form decides, unless it is a family's only for want of the short form's number.
        is_member = short[-1].isdigit() and self._candidates.listed(short) and not self._family(short)
        family = None if is_member else self._family(long)
        if not family and passage.overlaps_mention(definition.long) and not self._names_one_gene(long):
            family = self._family(short)
        return [
            Usage(long, family, False, short, definition.long.end in passage.mention_ending, definition.by_initials)
        ]

    def _names_one_gene(self, long_form: str) -> bool:
        """A fly has one gene where mammals have a family, so only human genes count."""
        return sum(HUMAN in candidate.species for candidate in self._candidates.listed(long_form)) == 1

    def _find_parts(self, name: str) -> list[tuple[str, Family | None, bool]]:
        parts = [] if name.isalnum() else coordinated_names(name)
        if parts and not self._is_one_gene(name):
            known = [part for part in parts if any(c.way <= Way.LEARNED for c in self._candidates.widely(part))]
            if len(known) >= max(2, len(parts) - 1):
                return [(part, self._family(part), True) for part in known]
        return [(name, self._family(name), False)]

    def _is_one_gene(self, name: str) -> bool:
        """Without its slash, "Smad2/3" would be spelled like a gene "SMAD23"."""
        listed = (
            found.listed.text
            for found in self._candidates.listed(name)
            if found.way is Way.SPELLING and found.species & LENDERS
        )
        return any("/" not in name or "/" in text for text in listed) and not self._candidates.family(name)

    def _find_family(self, name: str) -> Family | None:
        """A family's name never gets one member, unless it is that gene's approved name or a user says so."""
        family = self._candidates.family(name)
        return None if family and not is_plural_symbol(name) and self._candidates.is_approved(name) else family

"""Groups a document's mentions into usages: names that mean one thing there, and are resolved together."""

from dataclasses import dataclass, field

from genonym.disambiguation.candidates import Candidates, Way
from genonym.disambiguation.coordination import coordinated_names
from genonym.passage import Passage
from genonym.records import Mention, MentionType
from genonym.reference import Family
from genonym.text.definitions import Definition
from genonym.text.names import is_plural_symbol, name_key


@dataclass(slots=True, eq=False)
class Usage:
    """A defined name is known by its long form, with the `short` one as a second witness."""

    name: str
    short: str | None = None
    is_long_form_tagged: bool = False
    by_initials: bool = False
    is_coordinated: bool = False
    family: Family | None = None
    mentions: list[Mention] = field(default_factory=list)

    @property
    def family_share(self) -> float:
        return sum(mention.type is MentionType.FAMILY for mention in self.mentions) / len(self.mentions)


def find_usages(passage: Passage, candidates: Candidates) -> dict[str, list[Usage]]:
    """The usage of each name as it is written. A name such as "ERK1/2" has one for each of its genes."""
    by_key: dict[str, list[Usage]] = {}
    for definition in passage.definitions:
        short, long = passage.name(definition.short), passage.name(definition.long)
        usages = by_key.get(name_key(short)) or _defined(passage, definition, candidates)
        by_key.setdefault(name_key(short), usages)
        by_key.setdefault(name_key(long), usages)
    by_name = {}
    for name, mentions in passage.names.items():
        key = name_key(name)
        if key not in by_key:
            by_key[key] = _coordinated(name, candidates) or [Usage(name, family=_family(name, candidates))]
        by_name[name] = by_key[key]
        for usage in by_key[key]:
            usage.mentions += mentions
    return by_name


def _defined(passage: Passage, definition: Definition, candidates: Candidates) -> list[Usage]:
    short, long = passage.name(definition.short), passage.name(definition.long)
    if parts := _coordinated(short, candidates):
        return parts
    by_short, by_long = ({found.concept for found in candidates.listed(name)} for name in (short, long))
    # The long form decides, unless it is a family's only for want of the short form's number.
    family = (
        _family(long, candidates) if not short[-1].isdigit() or not by_short or _family(short, candidates) else None
    )
    if not family and not by_long and passage.overlaps_mention(definition.long):
        family = _family(short, candidates)
    is_tagged = definition.long.end in passage.mention_ending
    return [Usage(long, short, is_tagged, definition.by_initials, family=family)]


def _coordinated(name: str, candidates: Candidates) -> list[Usage]:
    if name.isalnum() or not (parts := coordinated_names(name)):
        return []
    # Without its slash, "Smad2/3" would be spelled like a gene "SMAD23".
    if any(
        "/" not in name or "/" in found.listed.text for found in candidates.listed(name) if found.way is Way.SPELLING
    ) and not candidates.family(name):
        return []
    known = [part for part in parts if any(found.way <= Way.LEARNED for found in candidates.widely(part))]
    if len(known) < max(2, len(parts) - 1):
        return []
    return [Usage(part, is_coordinated=True, family=_family(part, candidates)) for part in known]


def _family(name: str, candidates: Candidates) -> Family | None:
    """A family's name never gets one member, unless it is that gene's approved name or a user says so."""
    family = candidates.family(name)
    return None if family and not is_plural_symbol(name) and candidates.is_approved(name) else family

"""Turns passages into the judged pairs that calibration is fitted to."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from genonym.corpora import NamePair, name_pair
from genonym.extractors.abbreviations import short_form
from genonym.extractors.clues import Clues
from genonym.extractors.extraction import DIFFERENT_GENES, Extraction, clues_for
from genonym.extractors.matches import Match
from genonym.passage import Passage
from genonym.records import Extractor, MentionType
from genonym.stages import Stages
from genonym.training.calibration import LEARNED, Finding, JudgedPair
from genonym.training.disguise import disguised, is_symbol
from genonym.training.seeds import Seeds

_DISGUISED_SHARE = 0.6
# Only labelled pairs show how often an unlisted name is no synonym at all, and there are few of them.
_LABELLED_WEIGHT = 3.0
# The reference can judge a definition only if it lists the long form, and nearly all of those are right.
_LISTED_DEFINITION_WEIGHT = 0.25


class Judge:
    def __init__(self, stages: Stages, extraction: Extraction, seeds: Seeds, seed: int) -> None:
        self._stages, self._extraction, self._seeds = stages, extraction, seeds
        self._draw = random.Random(seed)

    def by_seeds(self, passage: Passage) -> list[JudgedPair]:
        """The passage counts in part as it is, and in part with either symbol of each pair invented and tagged anew."""
        matches = list(self._seeded_matches(passage, passage))
        of_symbols = [(match, is_right) for _, match, is_right in matches if _are_symbols(passage, match)]
        as_written = _group(passage, matches, {match for match, is_right in of_symbols if not is_right})
        pairs = [(passage.name(match.first), passage.name(match.second)) for match, _ in of_symbols]
        if not pairs:
            return as_written
        invented = [pair for side in (0, 1) for pair in self._in_disguise(passage, pairs, side)]
        return [*_weighted(as_written, 1 - _DISGUISED_SHARE), *_weighted(invented, _DISGUISED_SHARE / 2)]

    def _in_disguise(self, passage: Passage, pairs: Sequence[tuple[str, str]], side: int) -> list[JudgedPair]:
        hidden: set[str] = set()
        for names in pairs:
            if hidden.isdisjoint(names):
                hidden.add(names[side])
        shown = self._stages.disambiguate(self._stages.tag([disguised(passage.document, hidden, self._draw)])[0])
        return _group(shown, list(self._seeded_matches(shown, passage)))

    def definitions_by_seeds(self, passage: Passage) -> list[JudgedPair]:
        """Where the reference lists one reading of a gene's long form, its other readings are wrong."""
        linker = self._stages.pair_linker
        readings = defaultdict(list)
        for extractor, match in self._extraction.matches(passage, [Extractor.ABBREVIATIONS]):
            if not _names_family(passage, match):
                is_right = bool(self._seeds.verdict(linker, passage, match.first, match.second))
                readings[short_form(passage, match)].append((extractor, match, is_right))
        matches = [one for found in readings.values() if sum(right for *_, right in found) == 1 for one in found]
        return _weighted(_group(passage, matches), _LISTED_DEFINITION_WEIGHT)

    def by_labels(self, passage: Passage, labels: Mapping[NamePair, bool], *, complete: bool) -> list[JudgedPair]:
        """Unless the labels are `complete`, only their pairs are judged.

        Even complete ones miss pairs, so it counts too if the reference lists both names for the gene that is meant.
        """
        linker = self._stages.pair_linker
        matches, different, labelled = [], set(), {name for pair in labels for name in pair}
        for extractor, match in self._extraction.matches(passage, tuple(Extractor)):
            names = passage.name(match.first), passage.name(match.second)
            listed = linker.are_listed_together(*names)
            is_missed = bool(listed) and name_pair(*names).isdisjoint(labelled) and not _names_family(passage, match)
            if complete or name_pair(*names) in labels:
                matches.append((extractor, match, labels.get(name_pair(*names), is_missed)))
            if listed is False:
                different.add(match)
        return _weighted(_group(passage, matches, different), _LABELLED_WEIGHT)

    def _seeded_matches(self, shown: Passage, original: Passage) -> Iterator[tuple[Extractor, Match, bool]]:
        linker = self._stages.pair_linker
        for extractor, match in self._extraction.matches(shown, (Extractor.PATTERNS, *LEARNED)):
            verdict = self._seeds.verdict(linker, original, match.first, match.second)
            if verdict is not None:
                yield extractor, match, verdict


def _weighted(pairs: list[JudgedPair], weight: float) -> list[JudgedPair]:
    return [pair._replace(weight=weight) for pair in pairs]


def _are_symbols(passage: Passage, match: Match) -> bool:
    return is_symbol(passage.name(match.first)) and is_symbol(passage.name(match.second))


def _names_family(passage: Passage, match: Match) -> bool:
    mentions = map(passage.mention_at, (match.first, match.second))
    return any(mention and mention.type is MentionType.FAMILY for mention in mentions)


def _group(
    passage: Passage, matches: Sequence[tuple[Extractor, Match, bool]], different: set[Match] | None = None
) -> list[JudgedPair]:
    clues = Clues(passage)
    pairs: dict[NamePair, JudgedPair] = {}
    for extractor, match, is_right in matches:
        own, about = clues_for(clues, extractor, match)
        found = [own, *about.weight_names(), *[DIFFERENT_GENES] * (extractor in LEARNED and match in (different or ()))]
        source = (extractor, match.pattern if extractor is Extractor.SNOWBALL else "")
        pair = name_pair(passage.name(match.first), passage.name(match.second))
        pairs.setdefault(pair, JudgedPair(is_right, [])).findings.append(Finding(source, match.score, found))
    return list(pairs.values())

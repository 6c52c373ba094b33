"""Runs the trained tagger on one document at a time, so that no result depends on its batch."""

import json
import re
from collections.abc import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from genonym.errors import BundleError
from genonym.records import Mention, MentionType
from genonym.reference import Reference
from genonym.tagging.decoding import decode
from genonym.tagging.features import FeatureReader, Features
from genonym.tagging.lexicon_marks import LexiconMarker
from genonym.text.tokens import Tokens, tokenize

FORMAT_VERSION = 1
# Longer texts are read in windows, which bounds the memory; the margins give each window its context.
_WINDOW_TOKENS = 2048
_MARGIN_TOKENS = 32
# HGNC names non-coding genes after their neighbours (HOXA11-AS, ZEB1-AS1), a habit that is newer than the corpora.
_NONCODING_SUFFIX = re.compile(r"[-‐‑](?:AS\d?|IT\d|OT\d|DT)\b")
_DESCRIBING_NOUN = re.compile(
    r"(?:[\w-]+ ){0,2}?(?:[A-Za-z]{3,}ase|enzyme|transcription factor|cytokine|chemokine|suppressor) (?=\w{3,}[ -]\w+ )"
)
_TYPES = (MentionType.GENE, MentionType.FAMILY)


class Tagger:
    def __init__(self, model: bytes, reference: Reference) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False
        try:
            self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base class.
            raise BundleError("the tagger is not an ONNX model") from error
        about = self._session.get_modelmeta().custom_metadata_map
        if about.get("format") != str(FORMAT_VERSION):
            raise BundleError("the tagger was not trained by this version of Genonym")
        self._reader = FeatureReader(json.loads(about["vocabulary"]))
        self._reference = reference
        self._marker = LexiconMarker(reference)

    def tag(self, texts: Sequence[str]) -> list[list[Mention]]:
        """Each step is done for all texts before the next, which keeps its tables in the CPU's cache."""
        tokenized = list(map(tokenize, texts))
        inputs = list(map(self._read_windows, tokenized))
        scores = [[self._session.run(None, window._asdict())[0] for window in windows] for windows in inputs]
        found = map(_mentions, texts, tokenized, scores)
        return [[self._trimmed(m) if " " in m.text else m for m in mentions] for mentions in found]

    def _trimmed(self, mention: Mention) -> Mention:
        """The network may take a describing noun for part of the long name after it."""
        noun = _DESCRIBING_NOUN.match(mention.text)
        if not noun or self._reference.find(mention.text) or not self._reference.find(mention.text[noun.end() :]):
            return mention
        return mention._replace(start=mention.start + noun.end(), text=mention.text[noun.end() :])

    def _read_windows(self, tokens: Tokens) -> list[Features]:
        spaced = tokens.spaced()
        windows = (
            slice(max(start - _MARGIN_TOKENS, 0), start + _WINDOW_TOKENS + _MARGIN_TOKENS)
            for start in range(0, len(tokens.words), _WINDOW_TOKENS)
        )
        return [self._reader.read(tokens.words[window], spaced[window], self._marker) for window in windows]


def _mentions(text: str, tokens: Tokens, windows: list[NDArray[np.float32]]) -> list[Mention]:
    if not windows:
        return []
    later = (window[_MARGIN_TOKENS : _MARGIN_TOKENS + _WINDOW_TOKENS] for window in windows[1:])
    spans = decode(np.concatenate((windows[0][:_WINDOW_TOKENS], *later)), tokens.words)
    mentions: list[Mention] = []
    end = 0
    for first, last, probability, family in spans:
        if (start := tokens.starts.item(first)) < end:
            continue
        end = tokens.ends.item(last)
        if suffix := _NONCODING_SUFFIX.match(text, end):
            end = suffix.end()
        mentions.append(Mention(start, end, text[start:end], _TYPES[family > 0.5], round(probability, 3)))
    return mentions

"""Runs the trained tagger on one document at a time, so that no result depends on its batch."""

import json
from collections.abc import Iterator

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from genonym.errors import BundleError
from genonym.records import Mention, MentionType
from genonym.reference import Reference
from genonym.tagging.decoding import decode
from genonym.tagging.features import FeatureReader
from genonym.tagging.lexicon_marks import LexiconMarker
from genonym.text.tokens import tokenize

FORMAT_VERSION = 1
# Longer texts are read in windows, which bounds the memory; the margins give each window its context.
_WINDOW_TOKENS = 2048
_MARGIN_TOKENS = 32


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
        self._marker = LexiconMarker(reference)

    def tag(self, text: str) -> list[Mention]:
        tokens = tokenize(text)
        if not tokens.words:
            return []
        scores = np.concatenate(list(self._score_windows(tokens.words, tokens.spaced())))
        mentions = []
        for span in decode(scores, tokens.words):
            start, end = tokens.starts.item(span.first), tokens.ends.item(span.last)
            kind = MentionType.FAMILY if span.family > 0.5 else MentionType.GENE
            mentions.append(Mention(start, end, text[start:end], kind, round(span.probability, 3)))
        return mentions

    def _score_windows(self, words: list[str], spaced: NDArray[np.bool_]) -> Iterator[NDArray[np.float32]]:
        for start in range(0, len(words), _WINDOW_TOKENS):
            margin = min(start, _MARGIN_TOKENS)
            window = slice(start - margin, start + _WINDOW_TOKENS + _MARGIN_TOKENS)
            features = self._reader.read(words[window], spaced[window], self._marker)
            yield self._session.run(None, features._asdict())[0][margin : margin + _WINDOW_TOKENS]

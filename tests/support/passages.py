"""Passages with their mentions written in, so that tests of later stages do not depend on the tagger."""

import re

from genonym.passage import Passage
from genonym.records import Document, Mention, MentionType


def marked(text):
    """<TP53> is a gene mention and {MAPK} a family's."""
    plain, mentions = "", []
    for piece in re.split(r"(<[^>]+>|\{[^}]+\})", text):
        if piece[:1] in ("<", "{"):
            kind = MentionType.GENE if piece[0] == "<" else MentionType.FAMILY
            piece = piece[1:-1]
            mentions.append(Mention(len(plain), len(plain) + len(piece), piece, kind, 1.0))
        plain += piece
    return Passage(Document("1", plain), mentions)


def names(passage, matches):
    return {(passage.name(match.first), passage.name(match.second)) for match in matches}

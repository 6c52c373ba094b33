"""Proteins of viruses whose names a host's gene has as an alias: gp120 is also ITIH4, and Tax is CNTN2."""

from genonym.passage import Passage
from genonym.text.names import name_key

_PROTEIN_NAMES = """Gag Pol Env Tat Rev Nef Vif Vpr Vpu gp41 gp120 gp160 Tax Tax1 Rex HBZ LMP1 LMP2A VP1 VP2 VP3 VP16
    gB gD gH NS1 NS2 NS3 NS4 NS5 NSP1 NSP2 NSP3 PB1 PB2 E1A E1B E6 E7 HBx"""
_PROTEINS = frozenset(map(name_key, _PROTEIN_NAMES.split()))
_VIRUS_WORDS = frozenset(
    b"""virus viruses viral Virus Viral virion virions retrovirus retroviral adenovirus coronavirus cytomegalovirus
    herpesvirus papillomavirus influenza HIV SIV HTLV EBV HPV HPV16 HBV HCV HSV SARS""".split()
)


def is_viral(name: str, passage: Passage) -> bool:
    return name_key(name) in _PROTEINS and not _VIRUS_WORDS.isdisjoint(passage.distinct_words)

import pytest

from genonym.extractors.extraction import written_matches
from genonym.records import Extractor
from tests.support.passages import marked, names


def found(text, extractor):
    passage = marked(text)
    return {"=".join(pair) for pair in names(passage, (match for _, match in written_matches(passage, [extractor])))}


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        (
            "<ABC1> (also known as <DEF2>, <GH3>, and <Jk4>) rose.",
            {"ABC1=DEF2", "ABC1=GH3", "ABC1=Jk4", "DEF2=GH3", "DEF2=Jk4", "GH3=Jk4"},
        ),
        ("<ABC1>, also called <DEF2> or <GH3>, rose.", {"ABC1=DEF2", "ABC1=GH3", "DEF2=GH3"}),
        ("We saw <ABC1>, also called <DEF2>, and <GH3> rise.", {"ABC1=DEF2"}),
        ("<ABC1> [formerly <DEF2>] and <GH3> (alias <JK4>) rose.", {"ABC1=DEF2", "GH3=JK4"}),
        ("<Zinc pump> (<ZP>; a.k.a. <DEF2>) rose.", {"Zinc pump=DEF2", "ZP=DEF2"}),
        ("<ABC1>, also known as <zinc pump> (<ZP>), rose.", {"ABC1=zinc pump", "ABC1=ZP"}),
        ("<C1orf9> has been renamed <DEF2>.", {"C1orf9=DEF2"}),
        ("It is <ABC1>, which we name <DEF2>.", {"ABC1=DEF2"}),
        ("<Zorvin>, which is encoded by the <DEF2> gene, rose.", {"Zorvin=DEF2"}),
        ("<ABC1> and <DEF2>, also termed <GH3> and <JK4>, respectively, rose.", {"ABC1=GH3", "DEF2=JK4"}),
        ("The ABC1 gene (also known as DEF2) was lost.", {"ABC1=DEF2"}),
        ("We lost <ABC1>. This gene is also called <DEF2>.", {"ABC1=DEF2"}),
        ("We lost <ABC1> and <GH3>. This gene is also called <DEF2>.", set()),
        ("It is <ABC1>, a ligand of <GH3> (also called <DEF2>).", {"ABC1=DEF2"}),
        ("The drug AB12 (also known as DEF2) was given.", set()),
        ("<ABC1> is also known as a marker of ageing.", set()),
        ("We cloned a homolog of <ABC1>, termed <DEF2>.", set()),
        ("They got <ABC1>, <DEF2> and <GH3>, also known as <ADG>.", set()),
        ("We made <ABC1> (termed <ABC1-N>) and <DEF2> (also known as <R175H>).", set()),
        ("<ABC1> encodes <zinc pump> (<ZP>) domain protein 1.", set()),
        ("The <ligase> (encoded by <ABC1> and <DEF2>) rose.", set()),
    ],
)
def test_patterns(text, pairs):
    assert found(text, Extractor.PATTERNS) == pairs


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Levels of <zinc pump 2> (<ZP2>) rose.", {"zinc pump 2=ZP2"}),
        ("Levels of <ZP2> (<zinc pump 2>) rose.", {"ZP2=zinc pump 2"}),
        ("Levels of <zinc pump 2> [ZP2, n = 3] rose.", {"zinc pump 2=ZP2"}),
        ("We saw a blocker of activated <STAT6> (<BAS6>).", {"blocker of activated STAT6=BAS6"}),
        ("The <oncogenic zinc pump 2> (<ZP2>) rose.", {"zinc pump 2=ZP2", "oncogenic zinc pump 2=ZP2"}),
        ("The <c-Zor terminal kinase> (<ZTK>) rose.", {"c-Zor terminal kinase=ZTK"}),
        ("It is <zinc pump 2>(<ZP2>/<QRX7>), or <Zor kinase>, <ZK>.", {"zinc pump 2=ZP2", "Zor kinase=ZK"}),
        ("Body mass index (BMI) tracked <ZP2>.", set()),
        ("The <zinc pump> (P = 0.05) and <lysozyme> (<14 kDa>) rose.", set()),
    ],
)
def test_abbreviations_in_every_reading(text, pairs):
    assert found(text, Extractor.ABBREVIATIONS) == pairs

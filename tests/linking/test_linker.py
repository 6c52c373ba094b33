import pytest

import genonym
from tests.support.passages import marked


def links(annotator, text):
    mentions = annotator.stages.disambiguate(marked(text)).mentions
    return {mention.text: mention.gene_id or mention.family for mention in mentions}


@pytest.mark.parametrize(
    ("text", "name", "meaning"),
    [
        ("<AR> was raised.", "AR", 367),
        ("<Amphiregulin> (<AR>) was raised, and <AR> then fell.", "AR", 374),
        ("Aortic regurgitation (<AR>) was mild.", "AR", None),
        ("A <chimeric antigen receptor> (<CAR>) was built.", "CAR", None),
        ("<PARK2> was deleted.", "PARK2", 5071),
        ("<hIL-5> was added.", "hIL-5", 3567),
        ("The <receptor for epidermal growth factor> rose.", "receptor for epidermal growth factor", 1956),
        ("<Interleukin 6> (<Ilk-6>) rose.", "Ilk-6", 3569),
        ("<ERK> was active.", "ERK", "ERK"),
        ("In mice, <Stat3> was lost.", "Stat3", None),
        ("In mice, <human STAT3> and human <JAK2> were expressed in mice.", "JAK2", 3717),
        ("A yeast two-hybrid screen found <STAT3>.", "STAT3", 6774),
        ("Fish were fed for a month. The carp made more <IL-6> than other fish.", "IL-6", None),
    ],
)
def test_name_gets_its_meaning(annotator, text, name, meaning):
    assert links(annotator, text)[name] == meaning


def test_loaded_species_gets_its_own_ids_by_name_or_homology(small_home):
    annotator = genonym.load(small_home)
    assert links(annotator, "In mice, <p53> and <LFS1> rose, and so did <IL6>.") == {
        "p53": 22059,
        "LFS1": 22059,
        "IL6": None,
    }
    assert links(annotator, "In rats, <p53> rose.") == {"p53": 24842}


def test_greek_letters_and_unicode_hyphens_link_and_slice_back(annotator):
    text = "At 5 µM, TGF‐β1 and IL-1ß rose."
    mentions = annotator.annotate(text).mentions
    assert [(text[mention.start : mention.end], mention.gene_id) for mention in mentions] == [
        ("TGF‐β1", 7040),
        ("IL-1ß", 3553),
    ]


@pytest.mark.parametrize(
    ("first", "second", "gene_id"),
    [
        ("BRAF", "QRX7", 673),
        ("QRX7", "BRAF", 673),
        ("p21", "WAF1", 1026),
        ("QRX7", "ZVP3", None),
        ("TAZ", "WWTR1", 25937),
    ],
)
def test_pair_takes_the_gene_that_its_names_share_or_the_known_ones(annotator, first, second, gene_id):
    linker = annotator.stages.linker(marked(f"<{first}>, also called <{second}>."))
    assert linker.pair_gene(first, second, 0) == gene_id

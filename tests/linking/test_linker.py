import pytest
from hypothesis import given
from hypothesis import strategies as st

import genonym
from genonym.text.definitions import Span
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
        ("<AMPK> was active.", "AMPK", "AMPK"),
        ("T cells signal through the <TCR>.", "TCR", "TCR"),
        ("<Interleukin-1> drives fever.", "Interleukin-1", "IL1"),
        ("<RNA polymerase II> (<Pol II>) pauses.", "Pol II", "RNApo_II"),
        ("Human <epidermal growth factor receptor 2> (<HER2>) rose.", "epidermal growth factor receptor 2", 2064),
        ("<Growth hormone> (<GH>) was low in patients.", "GH", 2688),
        ("<Glucose transporter 1> (<GLUT1>) rose in tumours.", "GLUT1", 6513),
        ("<miR-7> suppressed invasion.", "miR-7", 407043),
        ("The envelope protein <gp120> of HIV binds its receptor.", "gp120", None),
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
    assert links(annotator, "In mice, <p53> and <LFS1> rose.") == {"p53": 22059, "LFS1": 22059}
    assert links(annotator, "In rats, <p53> rose.") == {"p53": 24842}


def test_symbol_of_a_disease_is_not_its_gene(annotator):
    mentions = annotator.annotate("Patients with Wilson disease (WD) have mutations in ATP7B. WD is rare.").mentions
    assert [mention.text for mention in mentions if mention.gene_id] == ["ATP7B"]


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
        ("LACI", "lactose inhibitory sugar", None),
    ],
)
def test_pair_takes_the_gene_that_its_names_share_or_the_known_ones(annotator, first, second, gene_id):
    passage = annotator.stages.disambiguate(marked(f"In patients, <{first}>, also called <{second}>, was mutated."))
    assert annotator.stages.pair_linker.pair_gene(passage, *(Span(*m[:2]) for m in passage.mentions)) == gene_id


@pytest.mark.parametrize(
    ("name", "symbols"),
    [
        ("ERK1/2", "MAPK3 MAPK1"),
        ("SMAD2 and 3", "SMAD2 SMAD3"),
        ("cyclin D1 and D2", "CCND1 CCND2"),
        ("caspase-3, -8 and -9", "CASP3 CASP8 CASP9"),
        ("IL-1alpha/beta", "IL1A IL1B"),
        ("MCM2-4", "MCM2 MCM3 MCM4"),
        ("NKX2-5", "NKX2-5"),
        ("miR-155-5p", "MIR155"),
        ("interleukin (IL)-6", "IL6"),
        ("Lyn kinase", "LYN"),
    ],
)
def test_coordinations_and_rewritten_names(annotator, name, symbols):
    (mention,) = annotator.stages.disambiguate(marked(f"Patients' cells lost <{name}>.")).mentions
    assert [annotator.reference.gene(gene_id).symbol for gene_id in mention.gene_ids] == symbols.split()


def test_topic_tells_a_symbols_senses_apart(annotator):
    assert links(annotator, "Tamoxifen acts on <ER> positive breast tumours with progesterone receptors.")["ER"] == 2099
    organelle = "Calcium leaks from the <ER> lumen to mitochondria as unfolded proteins build up."
    assert links(annotator, organelle) == {"ER": None}


@given(st.lists(st.sampled_from(["ERK", "1", "2", "/", " and ", ", ", "-", " ", "(", ")", "α", "II", "s"]), min_size=1))
def test_any_name_gets_sound_candidates(annotator, pieces):
    if name := "".join(pieces).strip():
        (mention,) = annotator.stages.disambiguate(marked(f"We saw <{name}>.")).mentions
        assert set(mention.gene_ids) <= {gene_id for gene_id, chance in mention.candidates if 0 <= chance <= 1}


@pytest.mark.parametrize(("other", "verdict"), [("LFS1", True), ("ERK1", False), ("QRX7", None)])
def test_reference_judges_two_names_only_if_it_lists_both(small_home, other, verdict):
    assert genonym.load(small_home).stages.pair_linker.are_listed_together("TP53", other) is verdict


def test_names_that_no_one_species_lists_may_still_be_synonyms(small_home):
    assert genonym.load(small_home).stages.pair_linker.are_listed_together("bbl", "ERK1") is None

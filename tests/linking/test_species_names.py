"""Loading more species must not spoil what a name means in an article on humans."""

import pytest

import genonym
from genonym.disambiguation.concepts import Concepts
from genonym.reference.build import build_reference
from genonym.reference.species import HUMAN, MOUSE, RAT
from tests.support.gene_files import gene_info
from tests.support.passages import marked

FLY, ZEBRAFISH, COW, DOG = 7227, 7955, 9913, 9615
GENES = gene_info(
    (HUMAN, 5747, "PTK2", "FAK", "protein tyrosine kinase 2", "-", "focal adhesion kinase 1"),
    (FLY, 37233, "Fak", "-", "Focal adhesion kinase", "-", "-"),
    (HUMAN, 1019, "CDK4", "-", "cyclin dependent kinase 4", "-", "-"),
    (HUMAN, 1021, "CDK6", "-", "cyclin dependent kinase 6", "-", "-"),
    (FLY, 36854, "Cdk4", "CDK4/6", "Cyclin-dependent kinase 4", "-", "-"),
    (HUMAN, 406907, "MIR124-1", "-", "microRNA 124-1", "-", "-"),
    (ZEBRAFISH, 100033656, "mir124-1", "miR-124", "microRNA 124-1", "-", "-"),
    (HUMAN, 407051, "MIR9-3", "-", "microRNA 9-3", "-", "-"),
    (HUMAN, 407050, "MIR93", "-", "microRNA 93", "-", "-"),
    (MOUSE, 723968, "Mir9-3", "-", "microRNA 9-3", "-", "-"),
    (HUMAN, 2688, "GH1", "GH", "growth hormone 1", "-", "-"),
    (HUMAN, 1444, "CSHL1", "-", "chorionic somatomammotropin hormone like 1", "-", "-"),
    (MOUSE, 14599, "Gh", "-", "growth hormone", "-", "-"),
)
HOMOLOGS = [
    *((1, HUMAN, 5747, "PTK2"), (1, FLY, 37233, "Fak")),
    *((2, HUMAN, 1444, "CSHL1"), (2, MOUSE, 14599, "Gh"), (2, RAT, 24391, "Gh1")),
    *((2, COW, 280804, "GH1"), (2, DOG, 403795, "GH1")),
]


@pytest.fixture(scope="module")
def stages(tmp_path_factory):
    home = tmp_path_factory.mktemp("species")
    (files := home / "files").mkdir()
    (files / "All.gene_info").write_text(GENES)
    (files / "homologene.data").write_text("".join("\t".join(map(str, (*row, 1, "NP_1"))) + "\n" for row in HOMOLOGS))
    build_reference([files], home / "reference.npz")
    return genonym.load(home).stages


@pytest.mark.parametrize(
    ("text", "gene_ids"),
    [
        ("<Focal adhesion kinase> (<FAK>) was active in patients.", [5747]),
        ("Patients took inhibitors of <CDK4/6>.", [1019, 1021]),
        ("<miR-124> was low in patients.", [406907]),
    ],
)
def test_listing_in_another_organism_hides_no_human_gene(stages, text, gene_ids):
    mention = stages.disambiguate(marked(text)).mentions[-1]
    assert [mention.gene_id, *mention.more_gene_ids] == gene_ids


@pytest.mark.parametrize(("in_mouse", "in_human"), [(14599, 2688), (723968, 407051)])
def test_counterparts_are_found_both_ways(stages, in_mouse, in_human):
    concepts, mouse, human = Concepts(stages.reference), *map(stages.reference.gene, (in_mouse, in_human))
    assert concepts.of(mouse) == human and concepts.member(human, human, MOUSE) == mouse

import pickle

import spacy


def test_entities_have_gene_ids_and_others_stay():
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns(
        [{"label": label, "pattern": text} for label, text in (("GPE", "Oslo"), ("ORG", "BRAF"))]
    )
    nlp.add_pipe("genonym")
    doc = pickle.loads(pickle.dumps(nlp.get_pipe("genonym")))(nlp("Patients in Oslo lost BRAF and ERK1/2."))
    assert [(entity.text, entity.label_, entity.kb_id_) for entity in doc.ents] == [
        ("Oslo", "GPE", ""),
        ("BRAF", "Gene", "673"),
        ("ERK1/2", "Gene", "5595;5594"),
    ]
    assert not nlp("").ents

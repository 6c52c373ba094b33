import pytest
from hypothesis import given
from hypothesis import strategies as st

from genonym.text.names import bare_forms, loose_key, name_key


@pytest.mark.parametrize(
    "spellings",
    [
        ("TGF-β1", "TGF‐beta 1", "TGFB1", "tgf-ß1"),
        ("NF-κB", "NF-kappaB", "NFkB"),
        ("Krüppel-like factor 4", "kruppel like factor-4"),
        ("angiotensin II", "Angiotensin 2"),
    ],
)
def test_spellings_share_a_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


@pytest.mark.parametrize(("a", "b"), [("CYP1A2", "CYP2A1"), ("IL-1α", "IL-1β"), ("MAP kinase", "MAP kinase kinase")])
def test_different_genes_keep_different_keys(a, b):
    assert name_key(a) != name_key(b)
    assert loose_key(a) != loose_key(b)


@pytest.mark.parametrize(
    ("a", "b"),
    [("receptor for oestrogen type 1", "estrogen receptor 1"), ("tumour necrosis factors", "tumor necrosis factor")],
)
def test_loose_key_ignores_order_plurals_and_fillers(a, b):
    assert loose_key(a) == loose_key(b)


@pytest.mark.parametrize(
    ("name", "bare"),
    [("hIL-5", "IL-5"), ("p-AKT", "AKT"), ("MMPs", "MMP"), ("human TP53", "TP53"), ("Cdc28p", "Cdc28"), ("p53", "p53")],
)
def test_bare_form(name, bare):
    assert bare_forms(name)[-1] == bare


@given(st.text(), st.text())
def test_key_of_two_words_is_their_keys_joined(a, b):
    assert name_key(f"{a} {b}") == name_key(a) + name_key(b)

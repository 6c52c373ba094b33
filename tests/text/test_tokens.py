from hypothesis import given
from hypothesis import strategies as st

from genonym.text.tokens import TOKEN, tokenize


@given(st.text(st.characters(max_codepoint=0xFFFF, codec="utf-8")))
def test_tokens_are_those_of_the_pattern(text):
    tokens = tokenize(text)
    assert list(zip(tokens.starts, tokens.ends, strict=True)) == [token.span() for token in TOKEN.finditer(text)]
    assert tokens.words == TOKEN.findall(text)


def test_offsets_count_code_points():
    tokens = tokenize("🧬 TGF‐β1")
    assert tokens.words == ["🧬", "TGF", "‐", "β1"]
    assert tokens.starts.tolist() == [0, 2, 5, 6]
    assert tokens.spaced().tolist() == [True, True, False, False]

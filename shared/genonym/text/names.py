"""Keys under which different spellings of one name meet."""

import re
import unicodedata
from functools import lru_cache

from genonym.text.tokens import TOKEN

_GREEK = {
    "alpha": "αa", "beta": "βb", "gamma": "γg", "delta": "δd", "epsilon": "εe", "zeta": "ζz", "theta": "θq",
    "iota": "ιi", "kappa": "κk", "lambda": "λl", "sigma": "σs", "omega": "ωw",
}  # fmt: skip
_GREEK_LETTERS = str.maketrans(
    {letters[0]: letters[1] for letters in _GREEK.values()}
    | {"ß": "b", "ɑ": "a", "ɣ": "g", "ĸ": "k", "к": "k", "η": "eta", "μ": "mu", "π": "pi", "τ": "tau", "ρ": "rho"}
)
_GREEK_WORD = re.compile("|".join(_GREEK))
_ROMAN = {"ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8", "ix": "9", "xi": "11", "xii": "12"}
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LETTERS_OR_DIGITS = re.compile(r"\d+|\D+")
_FILLERS = frozenset(
    "protein gene the of and for with type member subunit isoform homolog homologue family containing".split()
)
_BRITISH = re.compile(r"ae|oe|our\b|ph|ll")
_AMERICAN = {"ae": "e", "oe": "e", "our": "or", "ph": "f", "ll": "l"}

_PREFIX = re.compile(
    r"""(?i:(?:human|murine|mouse|rat|bovine|porcine|chicken|yeast|drosophila|zebrafish|xenopus|mammalian
            |recombinant|soluble|phospho|phosphorylated|cleaved|total|serum|plasma|anti|pro|hsa|mmu|rno
            |lncrna|lnc)[\s‐‑-]+)
      | (?:[hmrpsct]|rh|sh|si|hs)[‐‑-](?=[A-Za-z]{2})
      | (?:[hmrpsdyxzbc]|rh|hu|mu|sh|si|Hs|Mm|Dm|Sc|At)(?=[A-Z][A-Za-z0-9‐‑-]+)""",
    re.VERBOSE,
)


@lru_cache(maxsize=1 << 15)
def fold_token(token: str) -> str:
    """A token without case, accents or marks; Greek letters and Roman numerals become Latin letters and digits."""
    if token.isascii() and token.isalnum():
        folded = token.lower()
    else:
        folded = _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", token).lower().translate(_GREEK_LETTERS))
    return _ROMAN.get(folded) or _GREEK_WORD.sub(lambda word: _GREEK[word[0]][1], folded)


@lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """The normalised name: "TGF-β1", "TGF-beta 1" and "TGFB1" are one."""
    return "".join(map(fold_token, TOKEN.findall(name)))


@lru_cache(maxsize=1 << 12)
def loose_key(name: str) -> str:
    """A key that also ignores word order, plurals, British spelling and filler words such as "protein"."""
    parts = (part for token in TOKEN.findall(name) for part in _LETTERS_OR_DIGITS.findall(fold_token(token)))
    words = [word for word in map(_plain_word, parts) if word not in _PLAIN_FILLERS]
    # In a symbol the order tells genes apart: CYP1A2 is not CYP2A1. So it is for numbers and letters in any name.
    long_words = sorted(word for word in words if len(word) > 2 and not word.isdigit())
    return " ".join(long_words + [word for word in words if len(word) <= 2 or word.isdigit()])


def _plain_word(word: str) -> str:
    if word == "i":
        return "1"
    if len(word) < 5:
        return word
    return _BRITISH.sub(lambda letters: _AMERICAN[letters[0]], word.removesuffix("s"))


_PLAIN_FILLERS = frozenset(map(_plain_word, _FILLERS))


@lru_cache(maxsize=1 << 12)
def bare_forms(name: str) -> tuple[str, ...]:
    """The name, then what is left without species and modification prefixes or a plural: hIL-5, p-AKT, MMPs."""
    forms = [name]
    while len(forms) < 3 and (prefix := _PREFIX.match(forms[-1])) and len(forms[-1]) - prefix.end() > 1:
        forms.append(forms[-1][prefix.end() :])
    bare = forms[-1]
    if len(bare) > 2 and (is_plural_symbol(bare) or (bare[-1] == "p" and bare[-2].isdigit() and bare[0].isupper())):
        forms.append(bare[:-1])
    return tuple(forms)


def is_plural_symbol(name: str) -> bool:
    return len(name) > 2 and name[-1] == "s" and name[-2].isupper()

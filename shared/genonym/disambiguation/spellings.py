"""Other ways to write a name that the reference does not list as it stands."""

import re
from string import ascii_letters

_INNER_BRACKET = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]](.*)")
_MICRO_RNA = re.compile(
    r"(?i)(?:[a-z]{3}-)?(?:mi(?:cro)?-?r(?:na)?s?|(let))[-‐‑ ]?(\d+[a-z]?)(-\d(?!p))?(?:[-‐‑][35]p|\*)?"
)
_MICRO_RNA_SYMBOL = re.compile(r"(?i)(?:mir|(?:mir)?let)-?(\d+)")
_SUPERSCRIPT = re.compile(r"(p\d{2,3})[-(/ ]?([A-Za-z]{3}[\w/]*)\)?")
_DESCRIBING_END = re.compile(
    r"[ -](?:kinase|protein|gene|mRNA|cDNA|subunit|chain|antigen|enzyme|channel|transporter|transcription factor"
    r"|receptor|GTPase|phosphatase|protease|oncogene|oncoprotein|tyrosine kinase|precursor|isoform)s?$"
)
_ISOFORM = re.compile(r"(.{2,}\d)[-_ ]?(?:[a-zA-Z]|alpha|beta|[αβ])|([A-Z]{3,})[-_ ]?[a-z]")
_SYMBOL = re.compile(r"[A-Z][a-z]{2,3}|(?=.{3})[A-Za-z][\w-]*[A-Z\d][\w-]*")
_INTERLEUKIN = re.compile(r"[Ii]nterleukin(?=[- ]\d+$)")
_SAME_WORDS = {
    "adrenoceptor": "adrenergic receptor",
    "adrenoreceptor": "adrenergic receptor",
    "NO synthase": "nitric oxide synthase",
    "opiate": "opioid",
    "IL-": "interleukin ",
    "TNF ": "tumor necrosis factor ",
    "IFN-": "interferon ",
    "Na+": "sodium ",
    "K+": "potassium ",
    "Ca2+": "calcium ",
}
_MAX_PARTS = 4


def rewritings(name: str) -> list[str]:
    """Forms that should mean the same gene, the likeliest first."""
    if micro := _MICRO_RNA.fullmatch(name):
        symbol = f"MIR{'LET' if micro[1] else ''}{micro[2]}"
        return [symbol + micro[3]] if micro[3] else [symbol + ending for ending in ("", "-1", "A", "A1")]
    forms = [name.replace(word, same) for word, same in _SAME_WORDS.items() if word in name]
    if bracket := _INNER_BRACKET.fullmatch(name):
        before, inside, after = bracket.groups()
        forms += (before + after, inside + after)
    if superscript := _SUPERSCRIPT.fullmatch(name):
        forms += superscript[2].split("/")
    if (bare := _DESCRIBING_END.sub("", name)) != name:
        forms.append(bare)
    if name.endswith(" receptor"):
        forms.append(name.removesuffix(" receptor").rstrip("-") + "R")
    if " " in name:
        # Taggers leave the species out of a name, though HER2's has it.
        forms.append(f"human {name}")
    return forms


def may_mean(name: str, symbol: str) -> bool:
    """A microRNA's name means a microRNA gene of its number: miR-7 is not LILRB1, once called MIR-7."""
    if name.isupper() or not (micro := _MICRO_RNA.fullmatch(name)):
        return True
    number = _MICRO_RNA_SYMBOL.match(symbol)
    return number is not None and number[1] == micro[2].rstrip(ascii_letters)


def with_short_interleukin(name: str) -> str:
    """FamPlex lists most families of interleukins by their symbols alone."""
    return _INTERLEUKIN.sub("IL", name)


def relatives(name: str) -> list[str]:
    """Forms that may mean the same gene: an isoform's gene, the first of a series, or a symbol in a phrase."""
    if " " not in name and "/" not in name:
        isoform = _ISOFORM.fullmatch(name)
        return [name + "1", name + "A", *([isoform[1] or isoform[2]] if isoform else []), *_symbols(name.split("-"))]
    return [f"{name} 1", *_symbols(re.split(r"[ /]", name))]


def _symbols(words: list[str]) -> list[str]:
    stripped = (word.strip("(),") for word in words if len(words) > 1)
    return [word for word in stripped if _SYMBOL.fullmatch(word)][-_MAX_PARTS:]

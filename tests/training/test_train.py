import random
from importlib.util import find_spec

import pytest

import genonym as library
from tests.support.articles import GENES, write_jsonl
from tests.support.command import error_line, genonym, rows

PHRASE = "The human protein {} dressed up as {} was phosphorylated."

needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="needs the train extra: make test-training")


def write_corpus(path, count):
    """Its convention is one that the shipped tagger cannot know: whatever follows "feeds" is a gene."""
    draw = random.Random(0)
    with path.open("w") as file:
        for number in range(count):
            first, second = draw.sample(["apple", "river", "stone", "cloud", "grass", "chair", "lemon"], 2)
            start = len(f"The {first} feeds ")
            file.write(f"{number}|t|The {first} feeds {second} daily.\n{number}|a|\n")
            file.write(f"{number}\t{start}\t{start + len(second)}\t{second}\tGene\n\n")
    return path


@needs_torch
def test_trained_tagger_follows_the_users_corpus_and_reuses_its_checkpoints(tmp_path):
    corpus = write_corpus(tmp_path / "corpus.txt", 1500)
    text = write_jsonl(tmp_path / "text.jsonl", [{"text": f"The stone feeds grass daily {n}."} for n in range(50)])
    train = [
        "train",
        "tagger",
        corpus,
        "--auxiliary",
        corpus,
        "--text",
        text,
        "--teachers",
        1,
        "--epochs",
        4,
        "--home",
        tmp_path,
    ]
    genonym(*train)
    assert [m.text for m in library.load(tmp_path).annotate("The lemon feeds river daily.").mentions] == ["river"]

    def files():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "checkpoints").iterdir()}

    checkpoints, model = files(), (tmp_path / "tagger.onnx").read_bytes()
    genonym(*train)
    assert len(checkpoints) == 3 and files() == checkpoints
    assert (tmp_path / "tagger.onnx").read_bytes() == model
    assert b"site-packages" not in model


@needs_torch
def test_corpus_without_gene_labels_is_refused(tmp_path):
    (tmp_path / "corpus.txt").write_text("1|t|A title.\n1\t2\t7\ttitle\tDisease\n")
    assert "no labels of type Gene" in error_line("train", "tagger", tmp_path / "corpus.txt", "--home", tmp_path)


@pytest.fixture
def source(annotator, tmp_path):
    """Articles in which listed synonyms are joined by a phrase that the shipped models do not know."""
    reference = annotator.reference
    aliases = {symbol: reference.names(reference.find(symbol)[-1].owner) for symbol in GENES}
    seeds = [(names[0].text, name.text) for names in aliases.values() for name in names[1:] if " " not in name.text]
    texts = [PHRASE.format(*pair) for pair in seeds] * 3 + [
        f"The protein {a} dressed down {b} in cells." for a in GENES for b in GENES
    ]
    return write_jsonl(tmp_path / "text.jsonl", [{"id": f"t{n}", "text": text} for n, text in enumerate(texts)])


def test_trained_extractors_learn_a_phrase_from_the_users_articles(annotator, source, tmp_path):
    (tmp_path / "corpus.txt").write_text("".join(f"{n}|t|{PHRASE.format('BRAF', f'QRX{n}')}\n" for n in range(20)))
    (tmp_path / "pairs.tsv").write_text("doc_id\tname_a\tname_b\n" + "".join(f"{n}\tBRAF\tQRX{n}\n" for n in range(20)))
    genonym(
        "train",
        "extractors",
        source,
        "--corpus",
        "corpus.txt",
        "--pairs",
        "pairs.tsv",
        "--home",
        tmp_path,
        cwd=tmp_path,
    )

    unseen = PHRASE.format("NRAS", "ZVP9")
    assert not [pair for pair in annotator.annotate(unseen).pairs if pair.score > 0.5]
    (pair,) = library.load(tmp_path).annotate(unseen).pairs
    assert pair.score > 0.8 and set(pair.scores) == {"snowball", "svm"}


def test_learned_bundle_takes_effect_only_when_activated_and_reprocessed(source, tmp_path):
    def command(*arguments):
        return genonym(*arguments, cwd=tmp_path).stdout.strip()

    def score():
        return max(
            (float(row["score"]) for row in rows(command("export", "pairs")) if row["name_b"] == "ZVP9"), default=0
        )

    command("run", source, write_jsonl(tmp_path / "new.jsonl", [{"text": PHRASE.format("NRAS", "ZVP9")}]))
    learned = command("learn")
    assert command("reprocess").startswith("0 documents mined") and score() < 0.5
    command("bundle", "activate", learned)
    command("reprocess")
    assert score() > 0.8

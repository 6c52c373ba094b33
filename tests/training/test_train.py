import gzip
import json
import random
from importlib.util import find_spec

import pytest

import genonym as library
from tests.support.articles import ALIAS_SENTENCE, GENES, invented_articles, write_jsonl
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


def test_learned_bundle_takes_effect_when_activated_and_reprocessed_until_a_veto(source, tmp_path):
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

    patterns = command("patterns", "list").splitlines()
    (number,) = [line.split()[0] for line in patterns if "A dressed up as B" in line]
    command("patterns", "veto", number, "--activate")
    command("learn", "--activate")
    assert "(vetoed)" in command("patterns", "list")
    command("reprocess")
    assert score() == 0
    assert "Used in similar contexts: " in command("synonyms", "BRAF")


def test_users_seeds_take_the_place_of_the_references(source, tmp_path):
    texts = [{"text": f"The human protein QRX{n} going by ZVP{n}b was phosphorylated."} for n in range(12)]
    genonym("run", source, write_jsonl(tmp_path / "own.jsonl", texts), cwd=tmp_path)
    seeds = "\ufeffOur pairs\r\nName A;Name B\r\n" + "".join(f"qrx{n};ZVP{n}b\r\n" for n in range(12))
    (tmp_path / "seeds.csv").write_text(seeds)
    learned = genonym("learn", "--positive", "seeds.csv", cwd=tmp_path).stdout.strip()
    patterns = genonym("patterns", "list", "--bundle", learned, cwd=tmp_path).stdout
    assert "A going by B" in patterns and "dressed up" not in patterns
    assert "positive seeds too" in error_line(
        "learn", "--positive", "seeds.csv", "--negative", "seeds.csv", cwd=tmp_path
    )


def test_paper_profile_learns_from_the_input_and_reads_its_first_4_kb(source, tmp_path):
    late = "The nurses rested. " * 250 + "So did KRAS (also known as ZVP2)."
    texts = [{"text": text} for text in (PHRASE.format("NRAS", "ZVP9"), ALIAS_SENTENCE, late)]
    genonym(
        "run",
        source,
        "-",
        "--profile",
        "paper",
        input=write_jsonl(tmp_path / "new.jsonl", texts).read_text(),
        cwd=tmp_path,
    )
    found = {row["name_b"]: row for row in rows(genonym("export", "pairs", cwd=tmp_path).stdout)}
    assert found["QRX7"]["patterns"] == "1.0" and float(found["ZVP9"]["snowball"]) > 0.6 and "ZVP2" not in found


def test_experiment_reports_every_system_and_draws_its_figures(source, tmp_path):
    lines = genonym("evaluate", "synonyms", source, "--plots", tmp_path).stdout.splitlines()
    systems = {figures["system"]: figures for figures in map(json.loads, lines)}
    assert {"Similarity", "Snowball", "SVM", "Combined"} <= set(systems) and systems["Combined"]["recall"] > 0.5
    assert all((tmp_path / f"{name}-paper.png").stat().st_size for name in ("synonyms", "calibration"))


def test_linker_is_trained_from_corpora_and_texts(shared, tmp_path):
    corpus = shared / "data/train/gnormplus.pubtator.gz"
    (tmp_path / "corpus.txt").write_text("\n\n".join(gzip.decompress(corpus.read_bytes()).decode().split("\n\n")[:150]))
    texts = write_jsonl(tmp_path / "text.jsonl", invented_articles(100))
    genonym("train", "linker", tmp_path / "corpus.txt", "--text", texts, "--home", tmp_path)
    trained = library.load(tmp_path)
    assert len(trained.stages.gene_models.rows) < 100
    assert [gene.symbol for gene in trained.annotate("Patients had variants in BRCA1.").genes] == ["BRCA1"]

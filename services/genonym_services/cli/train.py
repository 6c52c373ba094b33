"""`genonym train`: models from the user's corpora."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from genonym import GenonymError
from genonym.home import EXTRACTORS, REFERENCE, SHIPPED, TAGGER, active_file, home_folder
from genonym_services.cli.options import CORES, Home, WorkerCount, option
from genonym_services.cli.terminal import console, printable, progress_bars

app = typer.Typer(no_args_is_help=True, help="Train models. They are written to the home folder and used from then on.")

Seed = Annotated[int, option("--seed", min=0, help="Fixes every random choice.")]


@app.command()
def tagger(
    corpora: Annotated[list[Path], typer.Argument(metavar="CORPUS...", help="PubTator files labelled as you want it.")],
    auxiliary: Annotated[
        list[Path] | None, option("--auxiliary", help="A PubTator file labelled by another convention; repeatable.")
    ] = None,
    text: Annotated[
        list[Path] | None, option("--text", help="Unlabelled articles, for word vectors and teaching; repeatable.")
    ] = None,
    teachers: Annotated[int, option("--teachers", min=0, help="Large networks that label the --text articles.")] = 3,
    epochs: Annotated[int, option("--epochs", min=1, help="Passes over the corpora.")] = 12,
    seed: Seed = 0,
    home: Home = None,
) -> None:
    """Train the tagger that finds gene and family names."""
    _require("torch", "gensim", "onnx", "onnxscript")
    from genonym.bundle import load_reference
    from genonym.corpora import read_corpus, read_texts
    from genonym.training.tagger import Material, Recipe, TaggerTraining

    folders = dict.fromkeys((SHIPPED, active_file(REFERENCE, home).parent))
    material = Material(
        main=list(map(read_corpus, corpora)),
        auxiliary=list(map(read_corpus, auxiliary or [])),
        unlabelled=read_texts(text or []),
        references=list(map(load_reference, folders)),
    )
    recipe = Recipe(teachers=teachers if text else 0, epochs=epochs, seed=seed)
    output = home_folder(home) / TAGGER
    with progress_bars() as report:
        TaggerTraining(material, recipe, home_folder(home) / "checkpoints", report).run(output)
    _announce(output)


@app.command()
def linker(
    corpora: Annotated[list[Path], typer.Argument(metavar="CORPUS...", help="PubTator files with Gene IDs.")],
    text: Annotated[list[Path], option("--text", help="Unlabelled articles, on genes and not; repeatable.")],
    seed: Seed = 0,
    home: Home = None,
) -> None:
    """Train the gate, a model for every gene and non-gene sense, and the ranker."""
    from genonym.bundle import Bundle
    from genonym.corpora import read_corpus, read_texts
    from genonym.training.disambiguator import train_disambiguator

    own, starter = Bundle.load(home), (SHIPPED / REFERENCE).read_bytes()
    bundles = [own] if own.files[REFERENCE] == starter else [own, own.replacing(REFERENCE, starter)]
    corpus = [entry for path in corpora for entry in read_corpus(path)]
    with progress_bars() as report:
        files = train_disambiguator(bundles, corpus, read_texts(text), seed=seed, report=report)
    for name, content in files.items():
        _save(home_folder(home) / name, content)


@app.command()
def extractors(
    text: Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Articles in which to find the seeds.")],
    corpus: Annotated[Path, option("--corpus", help="Articles whose synonym pairs are all known, as PubTator.")],
    pairs: Annotated[Path, option("--pairs", help="Those pairs: a TSV of doc_id, name_a and name_b.")],
    samples: Annotated[
        Path | None, option("--samples", help="Some pairs in the articles, right and wrong: the same TSV with a label.")
    ] = None,
    workers: WorkerCount = CORES,
    seed: Seed = 0,
    home: Home = None,
) -> None:
    """Learn Snowball's patterns and the SVM, and calibrate every extractor's scores."""
    from genonym.bundle import Bundle
    from genonym.corpora import read_corpus, read_pair_labels, read_texts
    from genonym.stages import Stages
    from genonym.training.extractors import train_extractors
    from genonym.workers import link_documents

    labels, sampled = read_pair_labels(pairs)[0], read_pair_labels(samples)[0] if samples else {}
    bundle = Bundle.load(home)
    labelled = link_documents(bundle, (entry.document for entry in read_corpus(corpus)), workers)
    texts = link_documents(bundle, read_texts(text), workers)
    with progress_bars() as report:
        models = train_extractors(Stages(bundle), texts, labelled, labels, sampled, seed=seed, report=report)
    _save(home_folder(home) / EXTRACTORS, models.to_json())


def _save(output: Path, content: bytes) -> None:
    from genonym.files import replacing

    with replacing(output) as scratch:
        scratch.write_bytes(content)
    _announce(output)


def _require(*modules: str) -> None:
    if missing := [module for module in modules if not find_spec(module)]:
        raise GenonymError(f"training needs {', '.join(missing)}: in a clone of Genonym, run `pip install '.[train]'`")


def _announce(output: Path) -> None:
    console.print(printable(f"Wrote {output}. Delete it to go back to the shipped model."), soft_wrap=True)

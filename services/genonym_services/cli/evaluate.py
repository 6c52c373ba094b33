"""`genonym evaluate`: precision, recall and F1 against labelled corpora."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from genonym_services.cli.options import (
    CONFIDENT_SCORES,
    CORES,
    Home,
    Inputs,
    MinScore,
    ProfileName,
    WorkerCount,
    option,
)
from genonym_services.cli.terminal import progress_bars

if TYPE_CHECKING:
    from genonym.evaluation import Judged, Scores

app = typer.Typer(no_args_is_help=True, help="Score the models against labelled corpora; one line of JSON for each.")

Corpora = Annotated[list[Path], typer.Argument(metavar="CORPUS...", help="Labelled PubTator files.")]
Plots = Annotated[Path, option("--plots", help="The folder for plots and tables.")]


@app.command()
def mentions(corpora: Corpora, home: Home = None) -> None:
    """Exact spans of gene and family names."""
    from genonym.evaluation import score_mentions

    for corpus, judged in zip(corpora, _annotate(corpora, home), strict=True):
        _print_scores(corpus, score_mentions(judged))


@app.command()
def links(
    corpora: Corpora,
    senses: Annotated[
        Path | None,
        option("--senses", help="A TSV of doc_id, symbol and gene_ids; by default, one named as the corpus."),
    ] = None,
    output: Plots = Path("evaluation"),
    home: Home = None,
) -> None:
    """The Gene IDs of each document; or, with marked-up symbols, AZuRE's Table 2 and its plots."""
    from genonym.evaluation import score_links

    for corpus, judged in zip(corpora, _annotate(corpora, home), strict=True):
        beside = corpus.with_name(corpus.name.partition(".")[0] + ".tsv")
        is_unlabelled = not any(entry.labels for entry, _ in judged)
        if marked := senses or (beside if is_unlabelled and beside.exists() else None):
            _validate_genes(corpus, judged, marked, output, home)
        else:
            _print_scores(corpus, score_links(judged))


def _validate_genes(corpus: Path, judged: "Judged", marked: Path, output: Path, home: Path | None) -> None:
    from genonym import load
    from genonym.exports.tables import write_tsv
    from genonym.files import text_output
    from genonym.training import gene_validation, plots

    stages = load(home).stages
    uses = gene_validation.read_marked_uses(marked, (annotation for _, annotation in judged))
    table = list(gene_validation.table_2(stages, uses))
    with text_output(str(output / "table-2.tsv")) as stream:
        write_tsv(gene_validation.TableRow._fields, (row._asdict() for row in table), stream)
    models = stages.gene_models
    plots.draw_gene_models(list(map(models.quality, models.rows.values())), table, output / "gene-models.png")
    scores, rejected = gene_validation.score_senses(uses)
    _print_scores(corpus, scores, non_gene_rejected=round(rejected, 4), table=str(output / "table-2.tsv"))


@app.command()
def pairs(
    corpus: Annotated[Path, typer.Argument(help="The documents, as PubTator.")],
    gold: Annotated[Path, typer.Argument(help="A TSV of doc_id, name_a, name_b and, optionally, label.")],
    min_score: MinScore = 0.5,
    home: Home = None,
) -> None:
    """The synonym pairs of each document, with each extractor's F1 alone and the calibration error."""
    from genonym.corpora import read_pair_labels
    from genonym.evaluation import calibration_error, judge_pairs, score_pairs
    from genonym.records import Extractor

    labels, complete = read_pair_labels(gold)
    (judged,) = _annotate([corpus], home)
    score = partial(score_pairs, judged, labels, complete=complete)

    def best_f1(extractor: Extractor | None) -> float:
        """Calibration shares a pair's score out among the extractors, so each gets the threshold that suits it."""
        return round(max(score(min_score=step / 20, extractor=extractor).f1 for step in range(1, 20)), 4)

    best = {"combined": best_f1(None), **{name.value: best_f1(name) for name in Extractor}}
    error = calibration_error(judge_pairs(judged, labels, complete))
    _print_scores(corpus, score(min_score=min_score), best_f1=best, calibration_error=round(error, 4))


@app.command()
def synonyms(
    inputs: Inputs,
    output: Plots = Path("evaluation"),
    profile: ProfileName = "paper",
    workers: WorkerCount = CORES,
    home: Home = None,
) -> None:
    """Yu and Agichtein's experiment on these articles: one line for each system, their Figure 6, and calibration."""
    from genonym.bundle import Bundle
    from genonym.corpora import read_texts
    from genonym.evaluation import calibration_error
    from genonym.extractors.models import ExtractorModels, Profile
    from genonym.home import EXTRACTORS
    from genonym.stages import Stages
    from genonym.training import experiment, plots
    from genonym.training.paper_profile import as_profile_reads
    from genonym.workers import link_documents

    bundle, chosen = Bundle.load(home), Profile(profile)
    passages = link_documents(
        bundle, (as_profile_reads(text, chosen) for text in read_texts(map(Path, inputs))), workers
    )
    models = bundle.open(EXTRACTORS, ExtractorModels.from_json)
    with progress_bars() as report:
        outcome = experiment.run_experiment(Stages(bundle), passages, models, chosen, report)
    for system in outcome.scores:
        figures = outcome.summary(system, CONFIDENT_SCORES[profile])
        error = calibration_error(outcome.judged(system))
        typer.echo(json.dumps({"system": system, **figures, "calibration_error": round(error, 4)}))
    plots.draw_figure_6(outcome, output / f"synonyms-{profile}.png")
    plots.draw_calibration(outcome.judged(experiment.COMBINED), output / f"calibration-{profile}.png")


def _annotate(corpora: list[Path], home: Path | None) -> Iterator["Judged"]:
    from genonym import load
    from genonym.corpora import read_corpus
    from genonym.progress import reporting

    annotator = load(home)
    for path in corpora:
        with progress_bars() as report:
            corpus = reporting(read_corpus(path), path.name, report)
            judged = [(entry, annotator.annotate(entry.document)) for entry in corpus]
        yield judged


def _print_scores(corpus: Path, scores: "Scores", **more: object) -> None:
    shares = {name: round(getattr(scores, name), 4) for name in ("precision", "recall", "f1")}
    typer.echo(
        json.dumps({"corpus": str(corpus), **shares, "gold": scores.gold, "predicted": scores.predicted, **more})
    )

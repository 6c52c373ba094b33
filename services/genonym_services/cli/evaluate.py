"""`genonym evaluate`: precision, recall and F1 against labelled corpora."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from genonym_services.cli.options import Home, MinScore
from genonym_services.cli.terminal import progress_bars

if TYPE_CHECKING:
    from genonym.evaluation import Judged, Scores

app = typer.Typer(no_args_is_help=True, help="Score the models against labelled corpora; one line of JSON for each.")

Corpora = Annotated[list[Path], typer.Argument(metavar="CORPUS...", help="Labelled PubTator files.")]


@app.command()
def mentions(corpora: Corpora, home: Home = None) -> None:
    """Exact spans of gene and family names."""
    from genonym.evaluation import score_mentions

    _evaluate(corpora, score_mentions, home)


@app.command()
def links(corpora: Corpora, home: Home = None) -> None:
    """The Gene IDs of each document."""
    from genonym.evaluation import score_links

    _evaluate(corpora, score_links, home)


@app.command()
def pairs(
    corpus: Annotated[Path, typer.Argument(help="The documents, as PubTator.")],
    gold: Annotated[Path, typer.Argument(help="A TSV of doc_id, name_a, name_b and, optionally, label.")],
    min_score: MinScore = 0.5,
    home: Home = None,
) -> None:
    """The synonym pairs of each document."""
    from genonym.corpora import read_pair_labels
    from genonym.evaluation import score_pairs

    labels, complete = read_pair_labels(gold)
    _evaluate([corpus], partial(score_pairs, labels=labels, complete=complete, min_score=min_score), home)


def _evaluate(corpora: list[Path], score: Callable[["Judged"], "Scores"], home: Path | None) -> None:
    from genonym import load
    from genonym.corpora import read_corpus

    annotator = load(home)
    for path in corpora:
        corpus = read_corpus(path)
        judged = []
        with progress_bars() as report:
            for entry in corpus:
                judged.append((entry, annotator.annotate(entry.document)))
                report(path.name, len(judged) / len(corpus))
        scores = score(judged)
        shares = {name: round(getattr(scores, name), 4) for name in ("precision", "recall", "f1")}
        typer.echo(json.dumps({"corpus": str(path), **shares, "gold": scores.gold, "predicted": scores.predicted}))

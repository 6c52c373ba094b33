"""`genonym review` and `names`: a curator's decisions, from the shell."""

import sys
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from genonym import GenonymError
from genonym.curation import ANY_GENE, Decision, Review
from genonym_services.cli.options import (
    DEFAULT_DB,
    Database,
    GeneName,
    Home,
    MinScore,
    OneSpecies,
    Since,
    SpeciesList,
    option,
    start_of,
)
from genonym_services.cli.terminal import console, counted, printable

if TYPE_CHECKING:
    from genonym.catalog import Catalog
    from genonym.store import Store
    from genonym.store.pair_queries import StoredPair

names = typer.Typer(no_args_is_help=True, help="Add, reject and block names, and take that back.")

Name = Annotated[str, typer.Argument(help="The name to decide on.")]
OptionalGene = Annotated[str | None, typer.Argument(metavar="[GENE]", help="A name or Gene ID; by default, any gene.")]
Reason = Annotated[str, option("--reason", help="Stored with the decision.")]

_VERDICTS = {"a": Review.ACCEPTED, "r": Review.REJECTED}
_PROMPT = "[a]ccept or [r]eject, with any reason after it; [s]kip, [u]ndo, [q]uit: "
_SHOWN_SENTENCES = 3


def review(
    db: Database = DEFAULT_DB,
    since: Since = None,
    min_score: MinScore = 0.5,
    species: SpeciesList = None,
    limit: Annotated[int, option("--limit", min=1, max=10**9, help="How many names to go through.")] = 200,
    home: Home = None,
) -> None:
    """Go through the new names, the best first. Each decision is saved as you make it."""
    from genonym.reference.species import parse_species_list
    from genonym.store.pair_queries import PairFilter, new_names
    from genonym_services.cli.stores import open_catalog

    tax_ids = parse_species_list(species or ())
    wanted = PairFilter(min_score, since=start_of(since), tax_ids=tax_ids, reviews=[Review.UNREVIEWED])
    with open_catalog(db, home) as (catalog, store):
        with store.read() as connection:
            queue = list(islice(new_names(connection, catalog.judge, wanted), limit))
        decided = _go_through(queue, catalog, store)
    console.print(f"\n{counted(decided, 'decision')} saved." if queue else "No new name is waiting for review.")


def _go_through(queue: list["StoredPair"], catalog: "Catalog", store: "Store") -> int:
    from genonym.store import decisions
    from genonym_services.cli.reports import show_new_name

    place, made = 0, list[tuple[int, Decision]]()
    while place < len(queue):
        pair = queue[place]
        with store.read() as connection:
            show_new_name(connection, pair, _SHOWN_SENTENCES)
        console.print(f"{place + 1}/{len(queue)} {_PROMPT}", end="", soft_wrap=True)
        word, _, reason = (sys.stdin.readline() or "q").strip().partition(" ")
        key = word.lower() if word.lower() not in ("accept", "reject", "skip", "undo", "quit") else word[0].lower()
        if key == "q":
            break
        if key in _VERDICTS and pair.new_name and pair.gene_id:
            decision = Decision(pair.new_name, pair.gene_id, _VERDICTS[key], reason=reason.strip())
            with store.write() as connection:
                made.append((place, catalog.decide(connection, decision)))
        elif key == "u" and made:
            place, decision = made.pop()
            with store.write() as connection:
                decisions.undo(connection, decision.name, decision.gene_id)
        place += key in (*_VERDICTS, "s", "")
    return len(made)


@names.command()
def add(
    name: Name,
    gene: GeneName,
    reason: Reason = "",
    db: Database = DEFAULT_DB,
    species: OneSpecies = "human",
    home: Home = None,
) -> None:
    """Accept a name for a gene, mined or your own. It joins the lexicon."""
    _decide(Decision(name, ANY_GENE, Review.ACCEPTED, reason=reason), gene, species, db, home)


@names.command()
def reject(
    name: Name,
    gene: GeneName,
    reason: Reason = "",
    db: Database = DEFAULT_DB,
    species: OneSpecies = "human",
    home: Home = None,
) -> None:
    """Take a mined name out of the review queue."""
    _decide(Decision(name, ANY_GENE, Review.REJECTED, reason=reason), gene, species, db, home)


@names.command()
def block(
    name: Name,
    gene: OptionalGene = None,
    reason: Reason = "",
    db: Database = DEFAULT_DB,
    species: OneSpecies = "human",
    home: Home = None,
) -> None:
    """Never link this name to the gene; without a gene, never take it for a gene's name at all."""
    _decide(Decision(name, ANY_GENE, Review.BLOCKED, reason=reason), gene, species, db, home)


@names.command()
def undo(
    name: Annotated[str | None, typer.Argument(help="By default, any name.")] = None, db: Database = DEFAULT_DB
) -> None:
    """Take back the latest decision on a name."""
    from genonym.store import Store, decisions

    with Store(db) as store, store.write() as connection:
        if not (undone := decisions.undo(connection, name)):
            raise GenonymError("there is no such decision to take back")
    console.print(f"Taken back: {_describe(undone)}", soft_wrap=True)


@names.command("list")
def list_names(db: Database = DEFAULT_DB) -> None:
    """The decisions that stand, the oldest first."""
    from genonym.store import Store, decisions

    with Store(db) as store, store.read() as connection:
        for decision in sorted(decisions.current(connection).values(), key=lambda found: found.decided_at):
            console.print(
                f"{datetime.fromtimestamp(decision.decided_at, UTC):%Y-%m-%d}  {_describe(decision)}", soft_wrap=True
            )


def _decide(decision: Decision, gene: str | None, species: str, db: str, home: Path | None) -> None:
    from genonym_services.cli.reports import choose_gene
    from genonym_services.cli.stores import open_catalog

    with open_catalog(db, home, create=True) as (catalog, store), store.write() as connection:
        gene_id = choose_gene(catalog, connection, gene, species).id if gene else ANY_GENE
        console.print(_describe(catalog.decide(connection, replace(decision, gene_id=gene_id))), soft_wrap=True)


def _describe(decision: Decision) -> str:
    gene = f"Gene ID {decision.gene_id}" if decision.gene_id else "every gene"
    return printable(
        f"{decision.name} is {decision.verdict} for {gene}{f': {decision.reason}' if decision.reason else ''}"
    )

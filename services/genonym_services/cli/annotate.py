"""`genonym annotate`: tag and link files without a store."""

from collections.abc import Iterator
from typing import Annotated, Literal

from genonym.records import BadRecord, Document, Failure
from genonym_services.cli.options import (
    CORES,
    AbstractColumn,
    Home,
    IdColumn,
    Inputs,
    Output,
    TitleColumn,
    WorkerCount,
    YearColumn,
    named_columns,
    option,
)
from genonym_services.cli.terminal import byte_counter, complain, counted, progress_bars


def annotate(
    inputs: Inputs,
    output_format: Annotated[
        Literal["pubtator", "jsonl", "bioc"], option("--format", help="How to write.")
    ] = "pubtator",
    output: Output = "-",
    workers: WorkerCount = CORES,
    home: Home = None,
    title_column: TitleColumn = None,
    abstract_column: AbstractColumn = None,
    id_column: IdColumn = None,
    year_column: YearColumn = None,
) -> None:
    """Tag and link the gene names in documents. Nothing is stored."""
    from genonym.annotator import Annotation, Annotator, describe
    from genonym.bundle import Bundle
    from genonym.exports.annotations import WRITERS
    from genonym.files import text_output
    from genonym.readers import find_sources, read_records
    from genonym.workers import Workers

    sources = find_sources(inputs, named_columns(title_column, abstract_column, id_column, year_column))
    bundle = Bundle.load(home)
    annotator = Annotator(bundle)
    set_aside = 0

    def leave_out(record: BadRecord) -> None:
        nonlocal set_aside
        set_aside += 1
        complain(record)

    def documents() -> Iterator[Document]:
        on_bytes = byte_counter(report, "Annotating", sum(source.size for source in sources))
        for source in sources:
            for record in read_records(source, on_bytes):
                if isinstance(record, Document):
                    yield record
                elif isinstance(record, BadRecord):
                    leave_out(record)

    def annotations() -> Iterator[Annotation]:
        for document, outcome in pool.process(documents()):
            if isinstance(outcome, Failure):
                leave_out(BadRecord("", document.id, outcome.reason))
            else:
                yield describe(document, outcome, annotator.judge)

    with (
        text_output(output, keep=[source.name for source in sources]) as stream,
        Workers(bundle, workers, annotator.stages, with_pairs=output_format == "jsonl") as pool,
        progress_bars(hidden=stream.isatty()) as report,
    ):
        WRITERS[output_format](annotations(), stream)
    if set_aside:
        complain(f"{counted(set_aside, 'record')} set aside")

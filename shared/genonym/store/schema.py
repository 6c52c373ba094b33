"""The tables as they are now. A change here needs a migration, and a new `SCHEMA_REVISION`."""

from enum import StrEnum

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    text,
)

from genonym.records import Extractor

SCHEMA_REVISION = "0002"

# Byte order on both databases, so that they sort, and lock, as Python does.
Key = Text().with_variant(Text(collation="C"), "postgresql")
Serial = BigInteger().with_variant(Integer(), "sqlite")


class State(StrEnum):
    PENDING = "pending"
    DONE = "done"
    NO_GENES = "no genes"
    RETRACTED = "retracted"
    DELETED = "deleted"
    SET_ASIDE = "set aside"


metadata = MetaData()

# Alembic's own table, under a name that cannot clash with another program's in a shared database.
version = Table("genonym_version", metadata, Column("version_num", String(32), primary_key=True))

# One row for every ID ever seen, tombstones included. `batch_id` is set while work on the text is owed.
documents = Table(
    "documents",
    metadata,
    Column("id", Key, primary_key=True),
    Column("revision", LargeBinary, nullable=False),
    Column("text_hash", LargeBinary),
    Column("state", Text, nullable=False),
    Column("bundle", Text),
    Column("batch_id", BigInteger),
    Index(
        "documents_by_batch",
        "batch_id",
        sqlite_where=text("batch_id IS NOT NULL"),
        postgresql_where=text("batch_id IS NOT NULL"),
    ),
    sqlite_with_rowid=False,
)

contents = Table(
    "contents",
    metadata,
    Column("doc_id", Key, primary_key=True),
    Column("year", Integer),
    Column("title", Text, nullable=False),
    Column("abstract", Text, nullable=False),
    Column("mentions", Text),
)

# How surely a document is about a gene, and under which names (separated by tabs, the commonest first).
gene_documents = Table(
    "gene_documents",
    metadata,
    Column("doc_id", Key, primary_key=True),
    Column("gene_id", BigInteger, primary_key=True),
    Column("score", Double, nullable=False),
    Column("year", Integer),
    Column("names", Text, nullable=False),
    Index("documents_by_gene", "gene_id", "score", "doc_id", "year"),
    sqlite_with_rowid=False,
)

# IDs are never reused, so a late result cannot be taken for a newer batch's.
batches = Table(
    "batches",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("bundle", Text, nullable=False),
    Column("job_id", Text, index=True),
    Column("backfill", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

# A row is work that is owed; deleting it is the "done" mark.
work = Table(
    "work",
    metadata,
    Column("batch_id", BigInteger, primary_key=True),
    Column("stage", Text, primary_key=True),
    Column("state", Text, nullable=False),
    Column("backfill", Boolean, nullable=False),
    Column("since", Double, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("leased_until", Double),
    Index("work_by_urgency", "stage", "backfill", "batch_id"),
    sqlite_with_rowid=False,
)

evidence = Table(
    "evidence",
    metadata,
    Column("doc_id", Key, primary_key=True),
    Column("start", Integer, primary_key=True),
    Column("pair_id", BigInteger, primary_key=True),
    Column("extractor", Key, primary_key=True),
    Column("pattern", Key, primary_key=True),
    Column("end", Integer, nullable=False),
    Column("name_a", Text, nullable=False),
    Column("name_b", Text, nullable=False),
    Column("score", Double, nullable=False),
    Column("bundle", Text, nullable=False),
    Index("evidence_by_pair", "pair_id", "extractor", "pattern", "score"),
    sqlite_with_rowid=False,
)

# The best evidence of each pattern, so that scoring a pair does not read all of its evidence.
best_scores = Table(
    "best_scores",
    metadata,
    Column("pair_id", BigInteger, primary_key=True),
    Column("extractor", Key, primary_key=True),
    Column("pattern", Key, primary_key=True),
    Column("score", Double, nullable=False),
    sqlite_with_rowid=False,
)

pairs = Table(
    "pairs",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    Column("key_a", Key, nullable=False, index=True),
    Column("key_b", Key, nullable=False, index=True),
    Column("gene_id", BigInteger, index=True),
    Column("score", Double, nullable=False, index=True),
    *(Column(extractor.value, Double) for extractor in Extractor),
    Column("documents", Integer, nullable=False),
    Column("found_at", Double, nullable=False, index=True),
)

similar_names = Table(
    "similar_names",
    metadata,
    Column("key", Key, primary_key=True),
    Column("other", Key, primary_key=True),
    Column("name", Text, nullable=False),
    Column("score", Double, nullable=False),
    sqlite_with_rowid=False,
)

# A log: the latest row for a name and gene stands. It refers to no result, so that it survives them all.
decisions = Table(
    "decisions",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("key", Key, nullable=False, index=True),
    Column("gene_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("partner", Text),
    Column("verdict", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("decided_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

feedback = Table(
    "feedback",
    metadata,
    Column("gene_id", BigInteger, primary_key=True),
    Column("doc_id", Key, primary_key=True),
    Column("is_about", Boolean, nullable=False),
)

# `source` is empty for a document that failed in a stage; `place` is then its ID.
set_aside = Table(
    "set_aside",
    metadata,
    Column("source", Key, primary_key=True),
    Column("place", Key, primary_key=True),
    Column("reason", Text, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created_at", Double, nullable=False),
    Column("records", Text, nullable=False),
)

bundles = Table(
    "bundles",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("note", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("activation", Integer),
)

bundle_files = Table(
    "bundle_files",
    metadata,
    Column("bundle", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("digest", Text, nullable=False),
)

blobs = Table(
    "blobs",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

checkpoints = Table(
    "checkpoints",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

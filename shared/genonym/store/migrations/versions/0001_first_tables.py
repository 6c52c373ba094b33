"""The first tables."""

from alembic.op import create_index, create_table
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, LargeBinary, Text, text

revision = "0001"
down_revision = None

Key = Text().with_variant(Text(collation="C"), "postgresql")
Serial = BigInteger().with_variant(Integer(), "sqlite")


def upgrade() -> None:
    create_table(
        "documents",
        Column("id", Key, primary_key=True),
        Column("revision", LargeBinary, nullable=False),
        Column("text_hash", LargeBinary),
        Column("state", Text, nullable=False),
        Column("bundle", Text),
        Column("batch_id", BigInteger),
        sqlite_with_rowid=False,
    )
    in_batch = text("batch_id IS NOT NULL")
    create_index("documents_by_batch", "documents", ["batch_id"], sqlite_where=in_batch, postgresql_where=in_batch)
    create_table(
        "contents",
        Column("doc_id", Key, primary_key=True),
        Column("year", Integer),
        Column("title", Text, nullable=False),
        Column("abstract", Text, nullable=False),
        Column("mentions", Text),
    )
    create_table(
        "gene_documents",
        Column("doc_id", Key, primary_key=True),
        Column("gene_id", BigInteger, primary_key=True),
        sqlite_with_rowid=False,
    )
    create_index("documents_by_gene", "gene_documents", ["gene_id", "doc_id"])
    create_table(
        "batches",
        Column("id", Serial, primary_key=True),
        Column("bundle", Text, nullable=False),
        Column("job_id", Text, index=True),
        Column("backfill", Boolean, nullable=False),
        Column("created_at", Double, nullable=False),
        sqlite_autoincrement=True,
    )
    create_table(
        "work",
        Column("batch_id", BigInteger, primary_key=True),
        Column("stage", Text, primary_key=True),
        Column("state", Text, nullable=False),
        Column("backfill", Boolean, nullable=False),
        Column("since", Double, nullable=False),
        Column("attempts", Integer, nullable=False),
        Column("leased_until", Double),
        sqlite_with_rowid=False,
    )
    create_table(
        "evidence",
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
        sqlite_with_rowid=False,
    )
    create_index("evidence_by_pair", "evidence", ["pair_id", "extractor", "pattern", "score"])
    create_table(
        "best_scores",
        Column("pair_id", BigInteger, primary_key=True),
        Column("extractor", Key, primary_key=True),
        Column("pattern", Key, primary_key=True),
        Column("score", Double, nullable=False),
        sqlite_with_rowid=False,
    )
    create_table(
        "pairs",
        Column("id", Serial, primary_key=True, autoincrement=False),
        Column("key_a", Key, nullable=False, index=True),
        Column("key_b", Key, nullable=False, index=True),
        Column("gene_id", BigInteger, index=True),
        Column("score", Double, nullable=False, index=True),
        *(Column(extractor, Double) for extractor in ("patterns", "abbreviations", "snowball", "svm")),
    )
    create_table(
        "set_aside",
        Column("source", Key, primary_key=True),
        Column("place", Key, primary_key=True),
        Column("reason", Text, nullable=False),
    )
    create_table(
        "jobs",
        Column("id", Text, primary_key=True),
        Column("created_at", Double, nullable=False),
        Column("records", Text, nullable=False),
    )
    create_table(
        "bundles",
        Column("hash", Text, primary_key=True),
        Column("note", Text, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("activation", Integer),
    )
    create_table(
        "bundle_files",
        Column("bundle", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("digest", Text, nullable=False),
    )
    create_table(
        "blobs",
        Column("digest", Text, primary_key=True),
        Column("content", LargeBinary, nullable=False),
    )
    create_table(
        "checkpoints",
        Column("kind", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    create_index("work_by_urgency", "work", ["stage", "backfill", "batch_id"])

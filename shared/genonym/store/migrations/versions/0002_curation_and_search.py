"""Decisions, feedback, similar names, counts of a pair's documents, and scores in the index of genes."""

import time

from alembic.op import add_column, create_index, create_table, drop_index, execute
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, Text

revision = "0002"
down_revision = "0001"

Key = Text().with_variant(Text(collation="C"), "postgresql")
Serial = BigInteger().with_variant(Integer(), "sqlite")


def upgrade() -> None:
    add_column("pairs", Column("documents", Integer, nullable=False, server_default="0"))
    add_column("pairs", Column("found_at", Double, nullable=False, server_default=str(time.time())))
    execute("UPDATE pairs SET documents = (SELECT count(DISTINCT doc_id) FROM evidence WHERE pair_id = pairs.id)")
    create_index("ix_pairs_found_at", "pairs", ["found_at"])
    add_column("gene_documents", Column("score", Double, nullable=False, server_default="0.5"))
    add_column("gene_documents", Column("year", Integer))
    add_column("gene_documents", Column("names", Text, nullable=False, server_default=""))
    execute("UPDATE gene_documents SET year = (SELECT year FROM contents WHERE doc_id = gene_documents.doc_id)")
    drop_index("documents_by_gene", "gene_documents")
    create_index("documents_by_gene", "gene_documents", ["gene_id", "score", "doc_id", "year"])
    create_table(
        "similar_names",
        Column("key", Key, primary_key=True),
        Column("other", Key, primary_key=True),
        Column("name", Text, nullable=False),
        Column("score", Double, nullable=False),
        sqlite_with_rowid=False,
    )
    create_table(
        "decisions",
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
    create_table(
        "feedback",
        Column("gene_id", BigInteger, primary_key=True),
        Column("doc_id", Key, primary_key=True),
        Column("is_about", Boolean, nullable=False),
    )

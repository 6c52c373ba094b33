import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, update

from genonym.errors import StoreError
from genonym.store import Store, queries, schema
from genonym.store.database import upgrade
from genonym.store.search import Search, find_articles
from genonym_services.local.servers import free_port


def test_migrations_build_the_tables_that_a_new_store_has(db):
    with Store(db, create=True) as store, store.write() as connection:
        schema.metadata.drop_all(connection)
        upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert connection.scalar(select(schema.version.c.version_num)) == schema.SCHEMA_REVISION


def test_migration_keeps_what_the_first_tables_hold(db):
    with Store(db, create=True) as store, store.write() as connection:
        schema.metadata.drop_all(connection)
        upgrade(connection, "0001")
        for statement in (
            "INSERT INTO contents VALUES ('1', 2020, 'TP53', '', '[[0,4,0,0.9,7157,null]]')",
            "INSERT INTO gene_documents VALUES ('1', 7157)",
            "INSERT INTO pairs (id, key_a, key_b, score) VALUES (5, 'a', 'b', 0.9)",
            "INSERT INTO evidence VALUES ('1', 0, 5, 'svm', '', 4, 'A', 'B', 0.9, 'old')",
        ):
            connection.exec_driver_sql(statement)
    with Store(db) as store, store.read() as connection:
        assert connection.scalar(select(schema.pairs.c.documents)) == 1
        assert [article.document.id for article in find_articles(connection, Search([7157], first_year=2020))] == ["1"]
        assert next(queries.passages(connection, ["1"])).mentions[0].gene_ids == (7157,)


def test_store_from_a_newer_release_is_refused(db):
    with Store(db, create=True) as store, store.write() as connection:
        connection.execute(update(schema.version).values(version_num="9999"))
    with pytest.raises(StoreError, match="newer Genonym"):
        Store(db, create=True)


def test_reading_makes_no_store(db, tmp_path):
    with pytest.raises(StoreError, match="`genonym run` makes one"):
        Store(db)
    assert list(tmp_path.iterdir()) == []


def test_other_file_is_left_as_it_was(tmp_path):
    (tmp_path / "thesis.txt").write_text("Chapter one. " * 100)
    with pytest.raises(StoreError, match=r"thesis\.txt.*not a database"):
        Store(tmp_path / "thesis.txt", create=True)
    assert (tmp_path / "thesis.txt").read_text() == "Chapter one. " * 100


@pytest.mark.parametrize(
    "url", ["postgresql://me:hunter2@127.0.0.1:{}/x", "postgresql://127.0.0.1:{}/x?password=hunter2"]
)
def test_password_stays_out_of_errors(url):
    with pytest.raises(StoreError, match=r"127\.0\.0\.1") as raised:
        Store(url.format(free_port()))
    assert "hunter2" not in str(raised.value)

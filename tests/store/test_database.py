import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, update

from genonym.errors import StoreError
from genonym.store import Store, schema
from genonym.store.database import upgrade
from genonym_services.local.servers import free_port


def test_migrations_build_the_tables_that_a_new_store_has(db):
    with Store(db, create=True) as store, store.write() as connection:
        schema.metadata.drop_all(connection)
        upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert connection.scalar(select(schema.version.c.version_num)) == schema.SCHEMA_REVISION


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

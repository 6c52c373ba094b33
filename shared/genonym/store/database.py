"""Opens a store on SQLite or PostgreSQL, brings its tables up to date, and hands out transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import URL, Connection, create_engine, event, insert, inspect, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from genonym.errors import StoreError
from genonym.store.schema import SCHEMA_REVISION, metadata, version

_BUSY_SECONDS = 60
# A server that vanishes without a word must not hold its clients for hours.
_POSTGRES_SETTINGS = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
_POSTGRES_WRITER = (
    # A writer whose machine vanishes would otherwise hold its locks until TCP gives up, hours later.
    f"SELECT set_config('idle_in_transaction_session_timeout', '{_BUSY_SECONDS}s', true),"
    # Writers reach rows by key, but a plan prepared while a table was small would go on scanning all of it.
    " set_config('enable_seqscan', 'off', true), set_config('enable_hashjoin', 'off', true),"
    " set_config('enable_mergejoin', 'off', true), set_config('jit', 'off', true)"
)
_MIGRATION_LOCK = 0x67656E6F


class Store:
    """`location` is a path or a database URL. Only `create` makes a store where there is none."""

    def __init__(self, location: str | Path, *, create: bool = False) -> None:
        url = _parse_location(str(location))
        self._is_sqlite = url.get_backend_name() == "sqlite"
        self.name = str(url.database) if self._is_sqlite else url.set(query={}).render_as_string(hide_password=True)
        if self._is_sqlite:
            _prepare_file(Path(self.name), create=create)
            self._engine = create_engine(url, connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None})
            event.listen(self._engine, "connect", _configure_sqlite)
        else:
            self._engine = create_engine(url, pool_pre_ping=True, connect_args=_POSTGRES_SETTINGS)
        try:
            self._migrate(create=create)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, committed if the block succeeds."""
        with self._reporting(), self._engine.begin() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql(_POSTGRES_WRITER)
            yield connection

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One snapshot, whatever writers do meanwhile."""
        with self._reporting(), self._engine.connect() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            cause = str(error.orig).strip().partition("\n")[0]
            raise StoreError(f"{self.name}: the store cannot be used: {cause}") from error

    def _migrate(self, *, create: bool) -> None:
        with self.read() as connection:
            revision = _stored_revision(connection)
        if revision == SCHEMA_REVISION:
            return
        if revision is None and not create:
            raise StoreError(f"{self.name}: not a Genonym store; `genonym run` makes one")
        if revision is not None and revision > SCHEMA_REVISION:
            raise StoreError(f"{self.name}: the store was written by a newer Genonym; upgrade to open it")
        if self._is_sqlite:
            with self._reporting(), self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        with self.write() as connection:
            if not self._is_sqlite:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            if _stored_revision(connection):
                upgrade(connection)
            else:
                # A new store needs no migrations, and importing Alembic would take longer than a small run.
                metadata.create_all(connection, checkfirst=False)
                connection.execute(insert(version).values(version_num=SCHEMA_REVISION))


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Run the migrations that the database lacks."""
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "genonym.store:migrations")
    command.upgrade(settings, revision)


def _parse_location(location: str) -> URL:
    if "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser()))
    try:
        url = make_url(location)
    except (ArgumentError, ValueError) as error:
        raise StoreError("the database URL cannot be parsed") from error
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or not url.database:
        raise StoreError(f"{url.drivername}: the store must be an SQLite file or a PostgreSQL database")
    return url


def _prepare_file(path: Path, *, create: bool) -> None:
    """SQLite says only "unable to open database file"; the system knows why."""
    try:
        if create and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        if not path.exists():
            raise StoreError(f"{path}: there is no store here; `genonym run` makes one")
        if path.is_dir():
            raise StoreError(f"{path}: the store cannot be used: it is a folder")
    except OSError as error:
        cause = "Not a directory" if isinstance(error, FileExistsError) else error.strerror
        raise StoreError(f"{path}: the store cannot be written: {cause}") from error


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # With write-ahead logging, NORMAL survives a crash whole; a power cut may undo the last commits.
    connection.execute("PRAGMA synchronous=NORMAL")
    connection.execute("PRAGMA cache_size=-65536")
    # Each checkpoint waits for the disk, so let the log grow to 40 MB between them.
    connection.execute("PRAGMA wal_autocheckpoint=10000")


def _stored_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table(version.name):
        return None
    revision: str | None = connection.scalar(select(version.c.version_num))
    return revision

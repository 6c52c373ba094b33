"""Redis and PostgreSQL for tests: containers where a Docker engine runs, and otherwise local programs."""

import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
from docker.errors import DockerException
from testcontainers.community.postgres import PostgresContainer
from testcontainers.community.redis import RedisContainer

from genonym_services.local.servers import start_postgres, start_redis


@contextmanager
def open_folder():
    """A scratch folder that PostgreSQL's own user may enter, which pytest's are not."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@contextmanager
def postgres_url():
    with ExitStack() as cleanup:
        try:
            url = cleanup.enter_context(PostgresContainer("postgres:17", driver=None)).get_connection_url()
        except DockerException:
            url = cleanup.enter_context(_local(start_postgres))
        yield url


@contextmanager
def redis_url():
    with ExitStack() as cleanup:
        try:
            redis = cleanup.enter_context(RedisContainer("redis:7"))
            url = f"redis://{redis.get_container_host_ip()}:{redis.get_exposed_port(6379)}/0"
        except DockerException:
            url = cleanup.enter_context(_local(start_redis))
        yield url


@contextmanager
def _local(start):
    with open_folder() as folder:
        process, url = start(folder)
        try:
            process.wait_until_ready()
            yield url
        finally:
            process.ask_to_stop()
            process.wait_until_stopped()


def new_database(request, folder):
    """For a fixture whose parameter is the kind of database."""
    if request.param == "sqlite":
        return str(folder / "store.db")
    return create_database(request.getfixturevalue("postgres"))


def create_database(server):
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server.rpartition('/')[0]}/{name}"


def wait_for(condition, seconds=120, *, step=0.05):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain for {condition}"
        time.sleep(step)
    return value

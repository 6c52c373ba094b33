"""Drives a running `LocalStack` as a client would."""

import httpx
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import delete

from genonym.store import Store, schema, work
from tests.support.servers import wait_for

_KEPT = {schema.version, schema.bundles, schema.bundle_files, schema.blobs}


def submit_file(stack, path):
    response = httpx.post(
        f"{stack.urls['ingest']}/files", params={"name": path.name}, content=path.read_bytes(), timeout=300
    )
    assert response.status_code == 202, response.text
    return response.json()


def drain(stack, seconds=240):
    with Store(stack.db) as store:

        def is_drained():
            with store.read() as connection:
                return not work.owed_batches(connection)

        wait_for(is_drained, seconds, step=0.2)


def empty(stack):
    with Store(stack.db) as store, store.write() as connection:
        for table in set(schema.metadata.tables.values()) - _KEPT:
            connection.execute(delete(table))


def metric(stack, service, name, **labels):
    families = text_string_to_metric_families(httpx.get(f"{stack.urls[service]}/metrics").text)
    return sum(
        s.value for family in families for s in family.samples if s.name == name and labels.items() <= s.labels.items()
    )

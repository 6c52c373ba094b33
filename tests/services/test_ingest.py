import gzip

import pytest
from fastapi.testclient import TestClient

from genonym.bundle import Bundle
from genonym.store import Store, bundles, queries
from genonym_services.ingest import bodies
from genonym_services.ingest.app import create_app
from genonym_services.intake import Intake
from genonym_services.local.servers import free_port
from genonym_services.queues import Queues
from tests.support.articles import citation, write_pubmed
from tests.support.command import error_line

ARTICLE = {"id": "1", "title": "TP53"}


@pytest.fixture
def store(db):
    with Store(db, create=True) as opened:
        with opened.write() as connection:
            bundles.ensure_active(connection, Bundle({"unused": b""}))
        yield opened


@pytest.fixture
def client(store, redis):
    def make(*, token=None, max_backlog=100, broker=redis):
        return TestClient(create_app(Intake(store, Queues(broker), max_backlog), token), base_url="http://127.0.0.1")

    return make


def pending(store):
    with store.read() as connection:
        return queries.count_documents(connection).total()


def test_submission_is_durable_and_wakes_a_tagger(client, store, redis):
    before = Queues(redis).length("tagger")
    assert client().post("/documents", json=ARTICLE).status_code == 202
    assert (pending(store), Queues(redis).length("tagger")) == (1, before + 1)


def test_submission_is_taken_while_redis_is_down(client, store):
    assert client(broker=f"redis://127.0.0.1:{free_port()}").post("/documents", json=ARTICLE).status_code == 202
    assert pending(store) == 1


def test_nothing_is_acknowledged_that_the_store_did_not_take(client, store):
    with store.write() as connection:
        connection.exec_driver_sql("DROP TABLE contents")
    response = client().post("/documents", json=ARTICLE)
    assert (response.status_code, "Retry-After" in response.headers, pending(store)) == (503, True, 0)


def test_backlog_gives_429_with_retry_after(client, store):
    http = client(max_backlog=1)
    first, second = (http.post("/documents", json=ARTICLE | {"id": doc_id}) for doc_id in "12")
    assert (first.status_code, second.status_code, pending(store)) == (202, 429, 1)
    assert int(second.headers["Retry-After"]) > 0
    assert http.get(f"/jobs/{first.json()['id']}").json()["pending"] == 1


def test_token_is_required_where_one_is_set(client, store):
    http = client(token="s3cret")
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        assert http.post("/documents", json=ARTICLE, headers=headers).status_code == 401
    assert (pending(store), http.get("/readyz").status_code) == (0, 200)
    assert http.post("/documents", json=ARTICLE, headers={"Authorization": "Bearer s3cret"}).status_code == 202


@pytest.mark.parametrize("headers", [{"Origin": "http://pages.example"}, {"Host": "pages.example"}])
def test_web_pages_cannot_write_to_a_service_without_a_token(client, headers):
    assert client().post("/documents", json=ARTICLE, headers=headers).status_code == 403


def test_other_addresses_need_a_token():
    assert "needs a token" in error_line(
        "ingest", "--db", "none.db", "--broker", "redis://127.0.0.1:1", "--host", "0.0.0.0"
    )


def test_bad_and_oversized_bodies(client, store, monkeypatch, tmp_path):
    http = client()
    assert http.post("/documents", content=b"{").status_code == 400
    assert http.post("/documents", content=b"[" * 200_000).status_code == 400
    assert http.post("/documents", json=[{"id": 1}]).status_code == 422
    assert http.post("/documents", json=[ARTICLE] * (bodies.MAX_DOCUMENTS + 1)).status_code == 413
    assert http.post("/documents", content=iter([b" " * bodies.MAX_JSON_BYTES, b"{}"])).status_code == 413
    assert http.get(f"/jobs/{'0' * 32}").status_code == 404
    monkeypatch.setattr(bodies, "MAX_UNPACKED_BYTES", 100_000)
    bomb = gzip.compress(b"<PubmedArticleSet>" + b" " * 1_000_000)
    assert "unpacks to more than" in http.post("/files?name=a.xml.gz", content=bomb).json()["detail"]
    assert pending(store) == 0

    whole = write_pubmed(tmp_path / "a.xml", citation(1), citation(2)).read_bytes()
    response = http.post("/files?name=a.xml", content=whole[:-60])
    assert (response.status_code, pending(store)) == (422, 1)
    assert "a.xml: malformed XML" in response.json()["detail"]


def test_files_name_is_only_a_label(client, store, tmp_path):
    (tmp_path / "private.txt").write_text("Private.")
    client().post("/files", params={"name": str(tmp_path / "private.txt")}, content=b"Sent.")
    with store.read() as connection:
        assert connection.exec_driver_sql("SELECT title FROM contents").scalars().all() == ["Sent."]

import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from genonym.store import Store
from genonym_services.api.app import create_app
from genonym_services.api.desk import Desk
from genonym_services.api.guard import MAX_BODY_BYTES
from genonym_services.local.servers import free_port
from tests.support import library
from tests.support.command import genonym, rows
from tests.support.servers import new_database, wait_for
from tests.support.web import serving

DECISION = {"name": "Zzq9", "gene_id": 673, "verdict": "accepted"}


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def api(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    db = new_database(request, folder)
    genonym("run", library.write_library(folder), "--db", db)
    with serving(db, folder) as client:
        yield client


def get(api, path, **parameters):
    reply = api.get(f"/api/{path}", params=parameters)
    assert reply.is_success, reply.text
    return reply.json()


def found(api, **parameters):
    return [article["doc_id"] for article in get(api, "search", **parameters)["items"]]


def test_annotate_gives_offsets_genes_and_reasons(api):
    text = "🧬 Amphiregulin (AR) rose in patients."
    reply = api.post("/api/annotate", json={"text": text}).json()
    assert [(text[m["start"] : m["end"]], m["gene_ids"]) for m in reply["mentions"]] == [
        ("Amphiregulin", [374]),
        ("AR", [374]),
    ]
    assert "defines AR" in reply["explanations"]["AR"]["notes"][0]
    assert "approved name" in reply["explanations"]["AR"]["considered"][0]["reasons"][0]


def test_lookup_completion_and_synonyms(api):
    plain, mined = api.post("/api/lookup", json={"names": ["AR", "zvp-3"]}).json()
    assert (plain["outcome"], plain["matches"][0]["kind"], mined["matches"][0]["kind"]) == (
        "ambiguous",
        "approved",
        "mined",
    )
    assert get(api, "lookup", name="AR", context="Amphiregulin (AR) binds EGFR.")["matches"][0]["gene"]["id"] == 374
    assert get(api, "complete", start="tp5")[0]["name"] == "TP53"
    (pair,) = get(api, "synonyms", gene="b-raf")["mined"]["items"]
    assert (pair["new_name"], pair["sentences"][0]["doc_id"]) == ("QRX7", library.BRAF)
    assert {row["extractor"] for row in get(api, f"pairs/{pair['id']}/evidence")["items"]} == set(pair["scores"])
    assert get(api, "usage", gene="367")["AR"] == {"2019": 1}
    assert [api.get("/api/synonyms", params={"gene": name}).status_code for name in ("p62", "nothing at all")] == [
        400,
        404,
    ]


def test_search_filters_pages_and_obeys_feedback(api):
    assert found(api, gene="AR") == [library.PROSTATE, library.WEAK]
    assert found(api, gene="AR", from_year=2020) == found(api, gene="367", offset=1, limit=1) == [library.WEAK]
    assert get(api, "search", gene="AR", limit=1)["next_offset"] == 1
    ambiguous = get(api, "search", gene="p62")
    assert ambiguous["gene"] is None and 8878 in [gene["id"] for gene in ambiguous["candidates"]]
    for doc_id, is_about in ((library.PROSTATE, False), (library.LENS, True)):
        assert api.post("/api/feedback", json={"doc_id": doc_id, "gene_id": 367, "is_about": is_about}).is_success
    assert found(api, gene="AR") == [library.LENS, library.WEAK]
    for given in get(api, "feedback")["items"]:
        assert api.delete("/api/feedback", params=given).is_success
    assert found(api, gene="AR") == [library.PROSTATE, library.WEAK]


def test_accepted_name_leaves_the_queue_and_joins_the_lexicon_until_undone(api):
    def queue(**filters):
        return [pair["new_name"] for pair in get(api, "new-names", reviewed="unreviewed", **filters)["items"]]

    def linked():
        return [
            gene["id"] for gene in api.post("/api/annotate", json={"text": "Patients lacked ZVP3."}).json()["genes"]
        ]

    assert "ZVP3" in queue() and not queue(since="2999-01-01") and not linked()
    assert api.post("/api/decisions", json={"name": "ZVP3", "gene_id": 3845, "verdict": "accepted"}).status_code == 201
    assert "ZVP3" not in queue() and linked() == [3845]
    (row,) = rows(api.get("/api/export/pairs", params={"reviewed": "accepted"}).text)
    assert row["sentence"] == f"'{library.HOSTILE_TITLE}"
    assert api.delete("/api/decisions", params={"name": "zvp3", "gene_id": 3845}).is_success
    assert "ZVP3" in queue() and not linked()


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "other.example"},
    ],
    ids=str,
)
def test_other_sites_cannot_write(api, headers):
    assert api.post("/api/decisions", json=DECISION, headers=headers).status_code == 403


def test_body_over_the_limit_is_refused(api):
    reply = api.post("/api/annotate", json={"text": "a" * MAX_BODY_BYTES})
    assert reply.status_code == 413


@contextmanager
def as_if_public(tmp_path, token):
    """The app as it is set up for another address, though it listens on loopback."""
    port = free_port()
    with Store(tmp_path / "store.db", create=True) as store:
        app = create_app(Desk(store, None, token=token, is_local=False))
        server = uvicorn.Server(uvicorn.Config(app, port=port, log_level="error"))
        (thread := threading.Thread(target=server.run)).start()
        wait_for(lambda: server.started)
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.mark.parametrize(("token", "statuses"), [(None, [403, 403, 403]), ("secret", [401, 401, 201])])
def test_off_loopback_writes_need_a_token(tmp_path, token, statuses):
    with as_if_public(tmp_path, token) as client:
        attempts = ({}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer secret"})
        assert [
            client.post("/api/decisions", json=DECISION, headers=headers).status_code for headers in attempts
        ] == statuses
        assert get(client, "lookup", name="TP53")["outcome"] == "unique"


def test_schemathesis_finds_no_server_error(api, tmp_path):
    options = ["--checks", "not_a_server_error", "--max-examples", "15", "--seed", "1", "--phases", "coverage,fuzzing"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{api.base_url}/openapi.json", *options]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=300)
    assert done.returncode == 0 and "generated" in done.stdout, done.stdout[-4000:] + done.stderr

import json
import subprocess

import httpx
import psutil

from genonym.home import EXTRACTORS, SHIPPED
from genonym_services.local.servers import free_port
from tests.support.articles import ALIAS_SENTENCE, invented_articles, write_jsonl
from tests.support.command import COMMAND, error_line, exports, genonym, rows
from tests.support.servers import open_folder, wait_for
from tests.support.stack import drain, metric, submit_file

ARTICLE = {"id": "new", "title": ALIAS_SENTENCE}


def is_done(url, job):
    return httpx.get(f"{url}/jobs/{job['id']}").json()["done"]


def test_job_progress_metrics_and_logs(stack, faults):
    url = stack.urls["ingest"]
    pairs_before = metric(stack, "combiner", "genonym_pairs_total", extractor="patterns")
    (faults / "hold-disambiguator").touch()
    job = httpx.post(f"{url}/documents", json=[ARTICLE, {"id": "bad"}]).json()
    assert (job["records"], job["pending"], job["done"]) == ({"admitted": 1, "set aside": 1}, 1, False)
    wait_for((faults / "held-disambiguator").exists)
    assert metric(stack, "sweeper", "genonym_backlog_batches", stage="disambiguator") == 1
    assert metric(stack, "sweeper", "genonym_backlog_oldest_seconds", stage="disambiguator") > 0
    (faults / "held-disambiguator").unlink()
    wait_for(lambda: is_done(url, job))
    assert rows(exports(stack.db)[0])[0]["new_name"] == "QRX7"
    assert metric(stack, "combiner", "genonym_pairs_total", extractor="patterns") == pairs_before + 1
    # The file also holds standard output, where Celery announces a shutdown.
    output = stack.services["tagger"].log.read_text().splitlines()
    lines = [json.loads(line) for line in output if line and "Warm shutdown" not in line]
    assert any(line["message"] == "batch done" and line["stage"] == "tagger" for line in lines)


def test_liveness_notices_a_worker_that_has_stopped_consuming(stack, tmp_path):
    def health():
        return httpx.get(f"{stack.urls['tagger']}/healthz").status_code

    (child,) = wait_for(psutil.Process(stack.services["tagger"].popen.pid).children)
    assert health() == 200
    child.suspend()
    try:
        submit_file(stack, write_jsonl(tmp_path / "a.jsonl", invented_articles(1000)))
        wait_for(lambda: health() == 503, 30)
    finally:
        child.resume()
    drain(stack)
    assert health() == 200


def test_sigterm_lets_the_batch_finish(stack, faults):
    (faults / "hold-tagger").touch()
    job = httpx.post(f"{stack.urls['ingest']}/documents", json=ARTICLE).json()
    wait_for((faults / "held-tagger").exists)
    stack.services["tagger"].ask_to_stop()
    (faults / "held-tagger").unlink()
    assert stack.services["tagger"].popen.wait(30) == 0
    wait_for(lambda: is_done(stack.urls["ingest"], job), 30)


def test_new_bundle_is_activated_backfilled_behind_new_articles_and_rolled_back(stack, faults, tmp_path):
    def command(*arguments):
        return genonym(*arguments, "--db", stack.db).stdout.strip()

    def bundles():
        return {row["bundle"] for row in rows(command("export", "evidence"))}

    submit_file(stack, write_jsonl(tmp_path / "a.jsonl", invented_articles(1500)))
    drain(stack)
    before, (old,) = exports(stack.db), bundles()
    models = json.loads((SHIPPED / EXTRACTORS).read_text())
    (tmp_path / EXTRACTORS).write_text(json.dumps(models | {"calibration": {"weights": {}, "slopes": {}}}))
    new = command("bundle", "publish", "--home", tmp_path)
    assert metric(stack, "sweeper", "genonym_bundle_info", bundle=old) == 1
    command("bundle", "activate", new)

    (faults / "hold-tagger").touch()
    command("reprocess", "--broker", stack.broker)
    wait_for((faults / "held-tagger").exists)
    assert exports(stack.db) == before
    log = stack.services["tagger"].log
    seen = len(log.read_text().splitlines())
    httpx.post(f"{stack.urls['ingest']}/documents", json=ARTICLE)
    (faults / "held-tagger").unlink()
    drain(stack)
    order = [line["batch"] for line in map(json.loads, log.read_text().splitlines()[seen:]) if "batch" in line]
    assert len(order) > 5 and order.index(max(order)) == 1
    assert bundles() == {new}
    assert {row["patterns"] for row in rows(command("export", "pairs"))} == {"0.5", ""}

    assert command("bundle", "rollback") == f"{old} is active"
    assert "no earlier bundle" in error_line("bundle", "rollback", "--db", stack.db)
    (tmp_path / EXTRACTORS).write_text("{}")
    assert EXTRACTORS in error_line("bundle", "publish", "--db", stack.db, "--home", tmp_path)
    assert "no bundle nope" in error_line("bundle", "activate", "nope", "--db", stack.db)


def test_up_runs_everything_keeps_its_data_and_leaves_nothing_behind():
    port = free_port()
    with open_folder() as folder:
        for start in range(2):
            process = psutil.Popen(
                [*COMMAND, "up", "--folder", folder, "--port", str(port)], stdout=subprocess.PIPE, text=True
            )
            try:
                assert any("Logs are in" in line for line in process.stdout)
                job = httpx.post(f"http://127.0.0.1:{port}/documents", json=ARTICLE).json()
                assert job["records"] == ({"unchanged": 1} if start else {"admitted": 1})
                wait_for(lambda job=job: is_done(f"http://127.0.0.1:{port}", job))
                children = process.children(recursive=True)
            finally:
                process.terminate()
                process.wait(90)
            assert not [child for child in children if child.is_running() and child.status() != psutil.STATUS_ZOMBIE]
            assert (folder / "env").stat().st_mode & 0o077 == 0

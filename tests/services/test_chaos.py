"""Whatever befalls the services, the export must be that of an undisturbed `genonym run`.

`make chaos` sets CHAOS=full, which takes real citations and a longer freeze.
"""

import os
import signal
import time
from itertools import islice

import pytest
from redis import Redis

from benchmarks.day_file import day_file
from genonym.readers import find_sources, read_documents
from tests.support.articles import (
    ALIAS_SENTENCE,
    as_citations,
    citation,
    deletion,
    invented_articles,
    write_jsonl,
    write_pubmed,
)
from tests.support.command import exports, genonym, rows
from tests.support.servers import wait_for
from tests.support.stack import drain, metric, submit_file

FULL = os.environ.get("CHAOS") == "full"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The second file revises article 1 and deletes article 2, which are in the first batch of the first."""
    if FULL:
        documents = islice(read_documents(find_sources([day_file()])), 15_000, 20_000)
        articles = [{"pmid": d.id, "title": d.title, "abstract": d.abstract} for d in documents]
    else:
        articles = invented_articles(700)[2:]
    folder = tmp_path_factory.mktemp("chaos")
    originals = citation(1, ALIAS_SENTENCE), citation(2, ALIAS_SENTENCE)
    return (
        write_pubmed(folder / "pubmed26n0001.xml.gz", *originals, *as_citations(articles)),
        write_pubmed(
            folder / "pubmed26n0002.xml.gz", citation(1, ALIAS_SENTENCE.replace("QRX7", "ZVP77")), deletion(2)
        ),
    )


@pytest.fixture(scope="module")
def expected(files):
    genonym("run", *files, "--db", files[0].parent / "calm.db")
    tables = exports(files[0].parent / "calm.db")
    assert len(rows(tables[1])) > 500
    return tables


@pytest.fixture
def mining(stack, files, expected, faults):
    """Submits the files, waits until a worker is held mid-batch, and returns what releases it."""

    def start(role, *, only_first=False):
        (faults / f"hold-{role}").touch()
        for file in files[: 1 if only_first else None]:
            submit_file(stack, file)
        wait_for((faults / f"held-{role}").exists)
        return (faults / f"held-{role}").unlink

    return start


@pytest.fixture
def ends_as_expected(stack, expected):
    def check(set_aside=()):
        drain(stack)
        assert exports(stack.db) == expected
        assert [row["place"] for row in rows(genonym("export", "set-aside", "--db", stack.db).stdout)] == list(
            set_aside
        )

    return check


def kill(process, how=signal.SIGKILL):
    os.killpg(process.popen.pid, how)
    process.popen.wait()


@pytest.mark.parametrize("role", ["tagger", "disambiguator", "extractor", "combiner"])
def test_worker_killed_mid_batch(stack, mining, ends_as_expected, role):
    release = mining(role)
    kill(stack.services[role])
    release()
    assert stack.restart_dead() == [role]
    ends_as_expected()
    assert metric(stack, role, "genonym_retries_total") + metric(stack, "extractor", "genonym_retries_total") > 0


@pytest.mark.parametrize("role", ["tagger", "combiner"])
def test_redis_emptied_and_the_sweeper_killed(stack, mining, ends_as_expected, role):
    release = mining(role)
    kill(stack.services["sweeper"])
    with Redis.from_url(stack.broker) as redis:
        wait_for(lambda: redis.llen(f"genonym.{role}"))
        redis.flushall()
    release()
    stack.restart_dead()
    ends_as_expected()


def test_redis_restarted(stack, mining, ends_as_expected):
    release = mining("disambiguator")
    kill(stack.servers["redis"])
    release()
    time.sleep(2)
    stack.restart_dead()
    ends_as_expected()


def test_redis_frozen(stack, mining, ends_as_expected):
    release = mining("extractor")
    stack.servers["redis"].popen.send_signal(signal.SIGSTOP)
    release()
    time.sleep(35 if FULL else 12)
    stack.servers["redis"].popen.send_signal(signal.SIGCONT)
    ends_as_expected()


def test_postgres_restarted_under_an_open_transaction(stack, mining, ends_as_expected):
    release = mining("combiner")
    postgres = stack.servers["postgres"]
    # An immediate shutdown: the next start has to recover as after a crash.
    postgres.popen.send_signal(signal.SIGQUIT)
    postgres.popen.wait()
    release()
    time.sleep(1)
    stack.restart_dead()
    postgres.wait_until_ready()
    ends_as_expected()


def test_every_message_delivered_twice_to_two_combiners(stack, mining, ends_as_expected, faults):
    stack.add("combiner-2", ["worker", "combiner"]).wait_until_ready()
    (faults / "twice").touch()
    release = mining("combiner")
    wait_for(lambda: "ready." in stack.services["combiner-2"].log.read_text())
    release()
    ends_as_expected()
    assert metric(stack, "combiner-2", "genonym_stage_seconds_count") > 0


@pytest.mark.parametrize("role", ["tagger", "extractor"])
def test_revision_and_deletion_overtake_their_original(stack, files, mining, ends_as_expected, role):
    release = mining(role, only_first=True)
    stack.add(f"{role}-2", ["worker", role])
    submit_file(stack, files[1])
    wait_for(lambda: "ZVP77" in genonym("export", "pairs", "--db", stack.db).stdout)
    release()
    submit_file(stack, files[0])
    ends_as_expected()


def test_document_that_kills_its_worker_is_set_aside_alone_and_can_be_retried(
    stack, files, ends_as_expected, faults, tmp_path
):
    (faults / "poison").touch()
    neighbours = [{"id": f"calm-{number}", "title": "Nurses worked longer shifts."} for number in range(5)]
    submit_file(stack, write_jsonl(tmp_path / "a.jsonl", [{"id": "poison", "title": ALIAS_SENTENCE}, *neighbours]))
    for file in files:
        submit_file(stack, file)
    ends_as_expected(set_aside=["poison"])
    assert "document poison: the tagger died or failed on it 3 times" in genonym("status", "--db", stack.db).stdout
    assert metric(stack, "sweeper", "genonym_set_aside", kind="document") == 1

    (faults / "poison").unlink()
    genonym("retry", "--db", stack.db, "--broker", stack.broker)
    drain(stack)
    assert "poison" in {row["doc_id"] for row in rows(exports(stack.db)[1])}
    assert metric(stack, "sweeper", "genonym_set_aside") == 0

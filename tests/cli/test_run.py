import os
import random
import resource
import sqlite3
import subprocess
import time
from contextlib import closing

import psutil
import pytest

from tests.support.articles import (
    ALIAS_SENTENCE,
    as_citations,
    citation,
    deletion,
    invented_articles,
    write_jsonl,
    write_pubmed,
)
from tests.support.command import COMMAND, error_line, exports, genonym, rows

ARTICLES = invented_articles(4000)


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    return write_pubmed(tmp_path_factory.mktemp("day") / "pubmed26n0001.xml.gz", *as_citations(ARTICLES))


@pytest.fixture(scope="module")
def expected(day):
    genonym("run", day, "--db", day.parent / "one.db", "--workers", 1, env=os.environ | {"PYTHONHASHSEED": "1"})
    tables = exports(day.parent / "one.db")
    assert len(rows(tables[1])) > 3000
    return tables


def count(db, query):
    try:
        with closing(sqlite3.connect(f"file:{db}?mode=ro", uri=True)) as connection:
            return connection.execute(f"SELECT count(*) FROM {query}").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def start_and_get_going(day, db):
    process = psutil.Popen([*COMMAND, "run", day, "--db", db, "--workers", "2"], stdout=subprocess.DEVNULL)
    while count(db, "documents WHERE state = 'done'") < 1200:
        assert process.poll() is None
        time.sleep(0.01)
    return process, [child for child in process.children() if "spawn_main" in " ".join(child.cmdline())]


def test_summary_shows_a_new_name_with_its_sentence(tmp_path):
    source = write_jsonl(
        tmp_path / "a.jsonl", [{"pmid": "7", "title": "[bold]\x1b[2J", "abstract": ALIAS_SENTENCE}, {"id": 8}]
    )
    output = genonym("run", source, cwd=tmp_path).stdout
    assert "QRX7 = BRAF (human, Gene ID 673)" in output and f"{ALIAS_SENTENCE} [7]" in output
    assert "Set aside 1 record; the first is" in output
    assert [row["place"] for row in rows(genonym("export", "set-aside", cwd=tmp_path).stdout)] == ["line 2"]


def test_shuffled_input_two_workers_and_either_database_give_the_same_export(expected, db, tmp_path):
    shuffled = write_pubmed(tmp_path / "shuffled.xml", *as_citations(random.Random(0).sample(ARTICLES, len(ARTICLES))))
    genonym("run", shuffled, "--db", db, "--workers", 2, env=os.environ | {"PYTHONHASHSEED": "2"})
    assert exports(db) == expected


def test_second_run_mines_nothing_and_changes_nothing(expected, day):
    assert "4,000 already mined" in genonym("run", day, "--db", day.parent / "one.db").stdout
    assert exports(day.parent / "one.db") == expected


def test_killed_run_resumes_and_leaves_no_worker_behind(expected, day, tmp_path):
    process, workers = start_and_get_going(day, tmp_path / "a.db")
    process.kill()
    process.wait()
    assert count(tmp_path / "a.db", "work") > 0
    genonym("run", day, "--db", tmp_path / "a.db")
    assert exports(tmp_path / "a.db") == expected
    assert workers and not [w for w in workers if w.is_running() and w.status() != psutil.STATUS_ZOMBIE]


def test_run_outlives_a_killed_worker(expected, day, tmp_path):
    process, workers = start_and_get_going(day, tmp_path / "a.db")
    workers[0].kill()
    assert process.wait(120) == 0
    assert exports(tmp_path / "a.db") == expected


def test_deletions_and_retractions_hold_in_any_order_of_files(tmp_path):
    retraction = '<CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"/></CommentsCorrectionsList>'
    first = write_pubmed(tmp_path / "pubmed26n0001.xml", *(citation(pmid, ALIAS_SENTENCE) for pmid in (1, 2, 3)))
    second = write_pubmed(tmp_path / "pubmed26n0002.xml", citation(2, ALIAS_SENTENCE, after=retraction), deletion(1))
    genonym("run", first, second, first, cwd=tmp_path)
    assert {row["doc_id"] for row in rows(genonym("export", "evidence", cwd=tmp_path).stdout)} == {"3"}


def test_truncated_archive_keeps_what_was_read_and_the_whole_file_completes_it(expected, day, tmp_path):
    cut = tmp_path / day.name
    cut.write_bytes(day.read_bytes()[: day.stat().st_size // 2])
    assert error_line("run", cut, "--db", tmp_path / "a.db") == f"genonym: {cut}: the archive is truncated"
    assert 500 < count(tmp_path / "a.db", "documents WHERE state != 'pending'") < 4000
    genonym("run", day, "--db", tmp_path / "a.db")
    assert exports(tmp_path / "a.db") == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.xml", "<PubmedArticleSet><a></b>", "malformed XML"), ("a.bin", "\0\1", "unknown format")],
)
def test_bad_file_is_one_line_and_the_other_files_are_mined(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    (tmp_path / "good.txt").write_text(ALIAS_SENTENCE)
    assert error_line("run", name, "good.txt", cwd=tmp_path).startswith(f"genonym: {name}: {cause}")
    assert count(tmp_path / "genonym.db", "evidence") > 0


def test_missing_input_makes_no_store(tmp_path):
    assert error_line("run", "gone.xml", cwd=tmp_path) == "genonym: gone.xml: No such file or directory"
    assert list(tmp_path.iterdir()) == []


def test_unwritable_store_is_one_line(day):
    assert (
        error_line("run", day, "--db", day / "a.db")
        == f"genonym: {day}/a.db: the store cannot be written: Not a directory"
    )


def test_store_that_cannot_grow_is_one_line_and_loses_nothing(expected, day, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_500_000, 1_500_000))

    db = tmp_path / "a.db"
    assert f"{db}: the store cannot be used" in error_line(
        "run", day, "--db", db, "--workers", 1, preexec_fn=small_disk
    )
    assert count(db, "evidence") > 0
    genonym("run", day, "--db", db)
    assert exports(db) == expected

from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from genonym.pubmed.client import ATTEMPTS
from genonym.store import Store, queries
from tests.support.articles import ALIAS_SENTENCE, citation, deletion, write_pubmed
from tests.support.command import exports, genonym, rows
from tests.support.servers import wait_for
from tests.support.stack import drain, metric

KEY = "0123456789abcdef-key"
SEARCH, FETCH = "/eutils/esearch.fcgi", "/eutils/efetch.fcgi"


def day(days_ago):
    return f"{datetime.now(UTC) - timedelta(days=days_ago):%Y/%m/%d}"


@pytest.fixture
def urls(ncbi):
    return ["--pubmed-url", f"{ncbi.url}/pubmed", "--eutils-url", f"{ncbi.url}/eutils", "--retry-seconds", 0]


@pytest.fixture
def follow(urls, tmp_path):
    return lambda *more, status=0: genonym(
        "follow", "--once", "--workers", 1, *urls, *more, status=status, cwd=tmp_path
    )


@pytest.fixture
def publish(ncbi, tmp_path):
    def publish_file(folder, name, *pmids, deleted=()):
        records = [*(citation(pmid, ALIAS_SENTENCE) for pmid in pmids), deletion(*deleted)]
        ncbi.publish(folder, f"pubmed{name}.xml.gz", write_pubmed(tmp_path / "made.xml.gz", *records).read_bytes())

    return publish_file


@pytest.fixture
def supported(tmp_path):
    return lambda: sorted({int(row["doc_id"]) for row in rows(genonym("export", "evidence", cwd=tmp_path).stdout)})


def downloads(ncbi):
    return [
        path.rpartition("pubmed")[2].removesuffix(".xml.gz") for _, path, _ in ncbi.requests if path.endswith(".gz")
    ]


def stored(tmp_path):
    with Store(tmp_path / "genonym.db") as store, store.read() as connection:
        return queries.count_documents(connection).total()


def test_starts_at_the_newest_file_then_takes_each_once_in_order(ncbi, follow, publish, supported):
    publish("updatefiles", "26n0010", 1)
    publish("updatefiles", "26n0011", 2)
    follow()
    publish("updatefiles", "26n0013", 4, deleted=[2])
    publish("updatefiles", "26n0012", 3)
    publish("updatefiles", "26n0014", 5)
    del ncbi.files["/pubmed/updatefiles/pubmed26n0014.xml.gz.md5"]
    follow()
    assert (downloads(ncbi), supported()) == (["26n0011", "26n0012", "26n0013"], [3, 4])
    publish("updatefiles", "26n0013", 4, 6, deleted=[2])
    follow()
    assert supported() == [3, 4, 6]


def test_faults_are_retried_and_a_lasting_one_leaves_the_checkpoint(ncbi, follow, publish, supported):
    path = "/pubmed/updatefiles/pubmed26n00{}.xml.gz"
    publish("updatefiles", "26n0010", 1)
    ncbi.faults["/pubmed/updatefiles/"] = [b"<html>Down for repairs</html>", 503]
    ncbi.faults[path.format(10)] = ["cut", 404, b"not what the checksum says"]
    follow()
    publish("updatefiles", "26n0011", 2)
    publish("updatefiles", "26n0012", 3)
    ncbi.faults[path.format(11)] = [b"corrupt"] * ATTEMPTS
    assert "pubmed26n0011.xml.gz: the file does not match its checksum" in follow(status=1).stderr.splitlines()[-1]
    assert supported() == [1]
    follow()
    assert supported() == [1, 2, 3]


@pytest.mark.parametrize(("options", "after"), [(["--baseline"], [1, 3, 4, 5]), ([], [3, 5])])
def test_survives_the_yearly_baseline(ncbi, follow, publish, supported, options, after):
    publish("baseline", "25n0001", 1, 2)
    publish("updatefiles", "25n0002", 3)
    follow(*options)
    ncbi.files.clear()
    follow(*options)
    # Article 2 has vanished without a deletion.
    publish("baseline", "26n0001", 1)
    publish("baseline", "26n0002", 3, 4)
    publish("updatefiles", "26n0003", 5)
    assert ("new baseline" in follow(*options).stderr) == (not options)
    assert supported() == after


def test_baseline_with_a_file_missing_removes_nothing(follow, publish, supported, ncbi):
    publish("baseline", "25n0001", 1, 2)
    follow("--baseline")
    ncbi.files.clear()
    publish("baseline", "26n0001", 1)
    publish("updatefiles", "26n0003", 5)
    follow("--baseline")
    assert supported() == [1, 2, 5]


def test_query_gets_past_the_cap_within_the_rate_limit_and_keeps_its_key_secret(ncbi, follow, tmp_path):
    ncbi.articles = {pmid: (day(1 if pmid > 500 else 2), "No gene.") for pmid in range(1, 12_501)}
    ncbi.faults[SEARCH] = [429, f"<eSearchResult><ERROR>Bad key {KEY}</ERROR></eSearchResult>".encode(), "cut"]
    ncbi.faults[FETCH] = [400, b"<eFetchResult><ERROR>Busy</ERROR></eFetchResult>", b"<PubmedArticleSet><Pubmed"]
    done = follow("--query", "genes", "--ncbi-api-key", KEY, "--email", "curator@lab.example")
    assert stored(tmp_path) == 12_500
    assert "trying again" in done.stderr and KEY not in done.stdout + done.stderr
    assert all(KEY not in path and form["api_key"] == KEY and form["tool"] for _, path, form in ncbi.requests)
    assert min(later[0] - earlier[0] for earlier, later in pairwise(ncbi.requests)) >= 0.1


def test_failed_search_leaves_the_checkpoint_and_known_articles_are_not_fetched_again(ncbi, follow, supported):
    since = ["--query", "genes", "--since", day(30).replace("/", "-")]
    ncbi.articles = {1: (day(20), ALIAS_SENTENCE), 2: (day(1), ALIAS_SENTENCE), 3: (day(40), ALIAS_SENTENCE)}
    ncbi.faults[SEARCH] = [b"<eSearchResult><ERROR>Busy</ERROR></eSearchResult>"] * ATTEMPTS
    follow(*since, status=1)
    follow(*since)
    ncbi.articles[4] = (day(0), ALIAS_SENTENCE)
    follow(*since)
    assert supported() == [1, 2, 4]
    assert [form["id"] for _, path, form in ncbi.requests if path == FETCH] == ["2,1", "4"]
    assert min(later[0] - earlier[0] for earlier, later in pairwise(ncbi.requests)) >= 1 / 3


def test_follower_feeds_the_services_and_outlives_an_outage(stack, ncbi, urls, publish):
    publish("updatefiles", "26n0010", 1)
    ncbi.faults["/pubmed/updatefiles/"] = [500] * ATTEMPTS
    stack.add("follow", ["follow", "--interval", 1, *urls]).wait_until_ready()
    wait_for(lambda: metric(stack, "sweeper", "genonym_pubmed_lag_seconds", feed="files"))
    drain(stack)
    assert metric(stack, "follow", "genonym_follow_failures_total") == 1
    assert rows(exports(stack.db)[0])[0]["new_name"] == "QRX7"


def test_real_files_give_the_export_of_a_run(shared, ncbi, follow, tmp_path):
    files = sorted((shared / "data/formats/pubmed_ftp").glob("*/pubmed2[126]*"))
    ncbi.files = {f"/pubmed/{file.parent.name}/{file.name}": file.read_bytes() for file in files}
    follow("--baseline")
    genonym("run", *(file for file in files if file.suffix == ".gz"), "--db", tmp_path / "run.db")
    assert len(downloads(ncbi)) == 6 and stored(tmp_path) > 50
    assert exports(tmp_path / "genonym.db") == exports(tmp_path / "run.db")


def test_real_replies_of_esearch_are_understood(shared, ncbi, follow, tmp_path):
    error, nothing, hits = (
        (shared / f"data/formats/eutils/esearch{name}.xml").read_bytes() for name in ("_error_bad_db", "8", "_history")
    )
    ncbi.faults[SEARCH] = [error, nothing, hits]
    ncbi.faults[FETCH] = [(shared / "data/formats/efetch_xml/mixed_book_article.xml").read_bytes()]
    assert "Invalid db name" in follow("--query", "genes").stderr
    assert stored(tmp_path) == 0
    follow("--query", "genes")
    assert len(ncbi.requests[-1][2]["id"].split(",")) == 34 and stored(tmp_path) > 1

"""What a store promises, on SQLite and PostgreSQL alike."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, func, select

from genonym.records import (
    BadRecord,
    Deletion,
    Document,
    Evidence,
    Extractor,
    Failure,
    Link,
    Mention,
    MentionType,
    Result,
    Revision,
)
from genonym.store import Store, backlog, commits, pair_queries, queries, schema, work
from genonym.store.admission import Fate, admit
from genonym.store.schema import State

BUNDLE = "first"


def article(doc_id, file_number, score=None, **fields):
    """Its text is its own result: the score of one piece of evidence, or "none"."""
    return Document(doc_id, f"TP53 QRX7 {score or 'none'}", revision=Revision(2026, file_number), **fields)


def result_of(document):
    score = document.text.split()[-1]
    if score == "none":
        return Result([], [])
    mentions = [Mention(0, 4, "TP53", MentionType.GENE, 0.9, 7157, candidates=(Link(7157, 0.9),))]
    return Result(mentions, [Evidence("TP53", "QRX7", 7157, Extractor.SVM, "", float(score), 0, 9)])


def all_evidence(connection):
    return pair_queries.find_evidence(connection, None, pair_queries.PairFilter())


class Harness:
    def __init__(self, store):
        self.store = store

    def write(self, function, *arguments):
        with self.store.write() as connection:
            return function(connection, *arguments)

    def read(self, function, *arguments):
        with self.store.read() as connection:
            found = function(connection, *arguments)
            return list(found) if hasattr(found, "__next__") else found

    def start(self, *records, bundle=BUNDLE):
        batch_id = self.write(admit, records, bundle).batch_id
        return batch_id and self.claim(batch_id, bundle)

    def claim(self, batch_id, bundle=BUNDLE):
        claim = self.write(work.claim_whole, batch_id, bundle)
        return claim, {p.document.id: result_of(p.document) for p in self.read(work.load_passages, batch_id)}

    def finish(self, started):
        return self.write(commits.commit_whole, *started)

    def mine(self, *records, bundle=BUNDLE):
        if claim := self.start(*records, bundle=bundle):
            self.finish(claim)

    def support(self):
        return [(row.doc_id, row.evidence.score, row.pair_score) for row in self.read(all_evidence)]

    def document_counts(self):
        return self.read(lambda connection: connection.scalars(select(schema.pairs.c.documents)))

    def filled_tables(self):
        with self.store.read() as connection:
            tables = schema.metadata.tables.values()
            return {t.name for t in tables if connection.scalar(select(func.count()).select_from(t))} - {
                schema.version.name
            }


@pytest.fixture
def store(db):
    with Store(db, create=True) as opened:
        yield Harness(opened)


def test_results_read_back(store):
    document = article("1", 1, 0.6, year=2020)
    store.mine(document)
    (stored,) = store.read(queries.sample_passages, 10)
    assert (stored.text, stored.document.year, stored.mentions) == (document.text, 2020, result_of(document).mentions)
    (row,) = store.read(all_evidence)
    assert (row.evidence, row.sentence, row.bundle) == (result_of(document).evidence[0], "TP53 QRX7", BUNDLE)


def test_pair_score_falls_when_its_best_article_goes(store):
    store.mine(article("1", 1, 0.9), article("2", 1, 0.4))
    assert store.support() == [("1", 0.9, 0.9), ("2", 0.4, 0.9)]
    store.mine(article("1", 2, 0.9, retracted=True))
    assert store.support() == [("2", 0.4, 0.4)]


def test_deleted_article_stays_gone_when_an_older_file_is_replayed(store):
    store.mine(article("1", 1, 0.9))
    store.mine(Deletion("1", Revision(2026, 2)))
    store.mine(article("1", 1, 0.9))
    assert store.filled_tables() == {"documents"}
    store.mine(article("1", 3, 0.9))
    assert store.support() == [("1", 0.9, 0.9)]


def test_article_without_genes_keeps_only_its_row(store):
    store.mine(article("1", 1))
    assert store.filled_tables() == {"documents"}
    assert store.read(queries.count_documents) == {State.NO_GENES: 1}


def test_same_text_is_processed_again_only_under_a_new_bundle(store):
    store.mine(article("1", 1, 0.9))
    assert store.write(admit, [article("1", 2, 0.9)], BUNDLE).fates == {Fate.UNCHANGED: 1}
    assert store.read(work.owed_batches) == []
    claim = store.start(article("1", 1, 0.9), bundle="second")
    assert store.support() == [("1", 0.9, 0.9)]
    store.finish(claim)
    assert [row.bundle for row in store.read(all_evidence)] == ["second"]


def test_result_commits_once_and_only_while_its_revision_is_current(store):
    slow = store.start(article("1", 1, 0.9), article("2", 1, 0.8), article("3", 1, 0.2))
    store.mine(article("1", 2, 0.3), Deletion("2", Revision(2026, 2)))
    assert store.finish(slow) is True
    assert store.finish(slow) is False
    assert store.support() == [("1", 0.3, 0.3), ("3", 0.2, 0.3)]


def test_result_and_done_mark_commit_together(store):
    claim, results = store.start(article("1", 1, 0.9))
    with pytest.raises(KeyboardInterrupt), store.store.write() as connection:
        commits.commit_whole(connection, claim, results)
        raise KeyboardInterrupt
    assert (store.support(), store.read(work.owed_batches)) == ([], [claim.batch_id])


def test_failed_document_is_set_aside_until_its_text_changes(store):
    claim, results = store.start(article("1", 1, 0.9), article("2", 1, 0.4), BadRecord("a.xml", "record 3", "no PMID"))
    store.finish((claim, results | {"1": Failure("too odd")}))
    assert list(map(str, store.read(queries.all_set_aside))) == ["document 1: too odd", "a.xml: record 3: no PMID"]
    assert store.support() == [("2", 0.4, 0.4)]
    store.mine(article("1", 2, 0.8))
    assert list(map(str, store.read(queries.all_set_aside))) == ["a.xml: record 3: no PMID"]


def test_batch_out_of_attempts_is_split_and_only_the_culprit_set_aside(store):
    store.start(article("1", 1, 0.9), article("2", 1, 0.4))
    while owed := store.read(work.owed_batches):
        claim, results = store.claim(owed[0])
        if claim.is_exhausted:
            store.write(commits.give_up, claim)
        elif list(results) == ["2"]:
            store.finish((claim, results))
    assert store.read(queries.count_documents) == {State.DONE: 1, State.SET_ASIDE: 1}
    assert store.support() == [("2", 0.4, 0.4)]


def test_lease_keeps_other_workers_off_until_it_expires(store):
    store.write(admit, [article("1", 1, 0.9)], BUNDLE)
    first = store.write(work.claim_next, "tagger", 60)
    assert store.write(work.claim_next, "tagger", 60) is None
    store.write(work.renew, first, -1)
    assert store.read(backlog.backlog_by_stage)["tagger"].claimable == 1
    assert store.write(work.claim_next, "tagger", 60).attempt == 2


def test_stage_by_stage_with_lost_results_that_cost_no_attempt(store):
    document = article("1", 1, 0.9)
    result = result_of(document)
    store.write(admit, [document], BUNDLE)
    for stage in ("tagger", "disambiguator"):
        assert store.write(commits.commit_mentions, store.write(work.claim_next, stage, 60), {"1": result.mentions})
    for extractor in Extractor:
        for _ in range(2 * work.MAX_ATTEMPTS):
            store.write(backlog.recall_handed_over, -1)
            claim = store.write(work.claim_next, extractor, 60)
            store.write(work.hand_over, claim)
        assert store.read(backlog.backlog_by_stage)["combiner"].owed == 1
        claim = store.write(work.claim_handed_over, claim.batch_id, extractor, 60)
        assert claim.attempt == 1
        assert store.write(commits.commit_evidence, claim, {"1": result.evidence} if extractor == "svm" else {})
    assert (store.support(), store.read(queries.count_documents)) == ([("1", 0.9, 0.9)], {State.DONE: 1})


def test_writers_at_once_lose_no_evidence(store):
    def mine(number):
        store.mine(
            *(article(f"{number}-{other}", 1, (number + 1) / 100) for other in range(3)), article("same", number, 0.1)
        )

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(mine, range(1, 25)))
    assert len(store.support()) == 24 * 3 + 1
    assert {pair_score for _, _, pair_score in store.support()} == {0.25}
    assert store.document_counts() == [24 * 3 + 1]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.sampled_from("123"), st.sampled_from([0.2, 0.5, 0.9, None, "delete", "retract"])), max_size=9
    ),
    st.randoms(),
)
def test_any_order_of_arrival_ends_with_the_latest_revisions(store, history, draw):
    with store.store.write() as connection:
        for table in set(schema.metadata.tables.values()) - {schema.version}:
            connection.execute(delete(table))
    records = [
        Deletion(doc_id, Revision(2026, number))
        if event == "delete"
        else article(doc_id, number, 0.5 if event == "retract" else event, retracted=event == "retract")
        for (doc_id, event), number in zip(history, count(1))
    ]
    arrivals = draw.sample(records * 2, 2 * len(records))
    claims = []
    while arrivals:
        size = draw.randint(1, 3)
        claims += filter(None, [store.start(*arrivals[:size])])
        arrivals = arrivals[size:]
        if claims and draw.random() < 0.5:
            store.finish(claims.pop(draw.randrange(len(claims))))
    for claim in claims:
        store.finish(claim)
    latest = {doc_id: event for doc_id, event in dict(history).items() if isinstance(event, float)}
    assert store.support() == [(doc_id, score, max(latest.values())) for doc_id, score in sorted(latest.items())]
    assert store.document_counts() == [len(latest)] * bool(latest)
    assert not store.filled_tables() & {"work", "batches"}

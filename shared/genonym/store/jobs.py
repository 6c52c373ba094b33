"""Submissions to the ingest service, and how far their documents have come."""

import json
import time
import uuid
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, func, insert, select, update

from genonym.store.schema import batches, documents, jobs


@dataclass(frozen=True, slots=True)
class Job:
    """`records` counts what became of the records on arrival; `pending` documents are still being mined."""

    id: str
    records: dict[str, int]
    pending: int
    done: bool


def open_job(connection: Connection) -> str:
    job_id = uuid.uuid4().hex
    connection.execute(insert(jobs).values(id=job_id, created_at=time.time(), records="{}"))
    return job_id


def count_records(connection: Connection, job_id: str, records: Mapping[str, int]) -> None:
    counted = connection.execute(select(jobs.c.records).where(jobs.c.id == job_id)).scalar_one()
    total = Counter(json.loads(counted)) + Counter(records)
    connection.execute(update(jobs).where(jobs.c.id == job_id).values(records=json.dumps(total)))


def read_job(connection: Connection, job_id: str) -> Job | None:
    records = connection.scalar(select(jobs.c.records).where(jobs.c.id == job_id))
    if records is None:
        return None
    in_job = select(func.count()).select_from(documents).join(batches, batches.c.id == documents.c.batch_id)
    pending = connection.execute(in_job.where(batches.c.job_id == job_id)).scalar_one()
    return Job(job_id, json.loads(records), pending, done=not pending)

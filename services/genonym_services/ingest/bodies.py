"""Reads request bodies within their limits."""

import json
import time
from typing import IO

from fastapi import HTTPException, Request

from genonym.readers.jsonl import document_from_json
from genonym.readers.limits import checked
from genonym.records import BadRecord, Record, Revision

MAX_JSON_BYTES = 32_000_000
MAX_DOCUMENTS = 10_000
MAX_FILE_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 4_000_000_000


async def save_body(request: Request, file: IO[bytes], limit: int) -> None:
    too_large = HTTPException(413, f"the body is larger than {limit:,} bytes")
    if int(request.headers.get("Content-Length", 0)) > limit:
        raise too_large
    async for chunk in request.stream():
        if file.tell() + len(chunk) > limit:
            raise too_large
        file.write(chunk)
    file.flush()


def parse_documents(body: bytes) -> list[Record]:
    """One object, or an array of them, with the fields of JSON Lines input. A later submission is a later revision."""
    try:
        value = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"the body is not JSON: {error}") from error
    values = value if isinstance(value, list) else [value]
    if len(values) > MAX_DOCUMENTS:
        raise HTTPException(413, f"more than {MAX_DOCUMENTS:,} documents; send them as a file")
    return [_record(fields, Revision(saved_ns=time.time_ns(), position=n)) for n, fields in enumerate(values, start=1)]


def _record(fields: object, revision: Revision) -> Record:
    try:
        return checked(document_from_json(fields, revision), "")
    except ValueError as error:
        return BadRecord("", f"item {revision.position}", str(error))

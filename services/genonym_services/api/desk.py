"""What the routes share: the store, a catalog that keeps up with it, and who may write."""

import threading
import time
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from fastapi import Depends, HTTPException, Query, Request

from genonym.catalog import Catalog
from genonym.records import Document
from genonym.reference.species import HUMAN
from genonym.store import Connection, Store, bundles, decisions, pair_queries
from genonym.store.pair_queries import StoredPair
from genonym_services.access import require_own_origin, require_token
from genonym_services.api.models import STORABLE, Page, SentenceOut, StoredPairOut

Item = TypeVar("Item")

MAX_OFFSET = 100_000
_CHECK_SECONDS = 2

Offset = Annotated[int, Query(ge=0, le=MAX_OFFSET)]
Limit = Annotated[int, Query(ge=1, le=500)]
Score = Annotated[float, Query(ge=0, le=1)]
Text = Annotated[str, Query(min_length=1, max_length=500, pattern=STORABLE)]


class Desk:
    def __init__(self, store: Store, home: Path | None, *, token: str | None, is_local: bool) -> None:
        self.store, self.token, self.is_local = store, token, is_local
        self._home, self._lock = home, threading.Lock()
        with store.read() as connection:
            self._bundle, self._decisions = bundles.active_hash(connection), decisions.last_change(connection)
            self._catalog = _warmed(Catalog.open(connection, home))
        self._checked = time.monotonic()

    @property
    def writes(self) -> Literal["open", "token", "closed"]:
        return "token" if self.token else "open" if self.is_local else "closed"

    @property
    def catalog(self) -> Catalog:
        """Other processes may activate a bundle or decide on names."""
        if time.monotonic() - self._checked > _CHECK_SECONDS and not self._lock.locked():
            self.catch_up()
        return self._catalog

    def catch_up(self) -> None:
        with self._lock, self.store.read() as connection:
            bundle, decided = bundles.active_hash(connection), decisions.last_change(connection)
            if bundle != self._bundle:
                self._catalog = _warmed(Catalog.open(connection, self._home))
            elif decided != self._decisions:
                self._catalog.take_decisions(connection)
            self._bundle, self._decisions, self._checked = bundle, decided, time.monotonic()


async def _desk_of(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


AtDesk = Annotated[Desk, Depends(_desk_of)]


async def may_write(request: Request, desk: AtDesk) -> None:
    if desk.token:
        require_token(request, desk.token)
    elif not desk.is_local:
        raise HTTPException(403, "this service is read-only; start it with GENONYM_TOKEN to allow writes")
    else:
        require_own_origin(request)


def page_of(found: Iterable[Item], offset: int, limit: int) -> tuple[list[Item], int | None]:
    """`found` starts at the offset."""
    items = list(islice(found, limit + 1))
    return items[:limit], offset + limit if len(items) > limit else None


def page_of_pairs(connection: Connection, found: Iterable[StoredPair], offset: int, limit: int) -> Page[StoredPairOut]:
    pairs, next_offset = page_of(islice(found, offset, None), offset, limit)
    return Page(items=with_sentences(connection, pairs), next_offset=next_offset)


def with_sentences(connection: Connection, pairs: Sequence[StoredPair]) -> list[StoredPairOut]:
    texts = pair_queries.sentences(connection, [source for pair in pairs for source in pair.sources])
    return [
        StoredPairOut.with_sentences(
            pair,
            [SentenceOut(doc_id=s.doc_id, sentence=texts[s], name_a=s.name_a, name_b=s.name_b) for s in pair.sources],
        )
        for pair in pairs
    ]


def _warmed(catalog: Catalog) -> Catalog:
    """So that no user's request pays for loading the models."""
    catalog.stages.process([Document("", "The tumour suppressing protein 53 (TP53), or p53.")])
    catalog.completer(HUMAN)
    return catalog

"""Bundles kept in the database, which is how they reach workers, and which of them is active."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, func, select, update

from genonym.bundle import FILES, Bundle
from genonym.curation import OwnNames
from genonym.errors import BundleError
from genonym.home import OWN_NAMES
from genonym.store import decisions
from genonym.store.database import Store
from genonym.store.schema import blobs, bundle_files, bundles
from genonym.store.statements import upsert


@dataclass(frozen=True, slots=True)
class StoredBundle:
    """`activation` numbers the activations that have not been rolled back; the greatest is the active bundle."""

    hash: str
    note: str
    created_at: float
    activation: int | None


def publish(connection: Connection, bundle: Bundle, note: str) -> None:
    """Store a bundle without activating it. A file that another bundle has is not stored again."""
    for name, content in sorted(bundle.files.items()):
        digest = hashlib.sha256(content).hexdigest()
        if not connection.scalar(select(blobs.c.digest).where(blobs.c.digest == digest)):
            upsert(connection, blobs, [{"digest": digest, "content": content}], ("digest",))
        upsert(connection, bundle_files, [{"bundle": bundle.hash, "name": name, "digest": digest}], ("digest",))
    upsert(connection, bundles, [{"hash": bundle.hash, "note": note, "created_at": time.time()}], ("hash",))


def activate(connection: Connection, bundle_hash: str) -> None:
    latest = connection.scalar(select(func.max(bundles.c.activation))) or 0
    if not connection.execute(
        update(bundles).where(bundles.c.hash == bundle_hash).values(activation=latest + 1)
    ).rowcount:
        raise BundleError(f"the store has no bundle {bundle_hash}; `genonym bundle list` shows those it has")


def roll_back(connection: Connection) -> str:
    """Make the previously active bundle active again, and return its hash."""
    history = _activation_history(connection)
    if len(history) < 2:
        raise BundleError("no earlier bundle was active")
    connection.execute(update(bundles).where(bundles.c.hash == history[0]).values(activation=None))
    return history[1]


def active_hash(connection: Connection) -> str | None:
    return next(iter(_activation_history(connection)), None)


def require_active_hash(connection: Connection) -> str:
    if not (bundle_hash := active_hash(connection)):
        raise BundleError("the store has no active bundle; run `genonym migrate` first")
    return bundle_hash


def ensure_active(connection: Connection, bundle: Bundle) -> str:
    """Give a store its first bundle; an active one is never replaced without being asked."""
    if not active_hash(connection):
        publish(connection, bundle, "the first")
        activate(connection, bundle.hash)
    return require_active_hash(connection)


def all_bundles(connection: Connection) -> list[StoredBundle]:
    return [StoredBundle(**row._asdict()) for row in connection.execute(select(bundles).order_by(bundles.c.created_at))]


def fetch(connection: Connection, bundle_hash: str, names: Sequence[str] = FILES) -> Bundle:
    query = select(bundle_files.c.name, blobs.c.content).join(blobs, blobs.c.digest == bundle_files.c.digest)
    files = dict(
        connection.execute(query.where(bundle_files.c.bundle == bundle_hash, bundle_files.c.name.in_(names))).all()
    )
    if not files:
        raise BundleError(f"the store has no bundle {bundle_hash}")
    bundle = Bundle(files)
    # It keeps the name that it was published under, whichever release reads it.
    bundle.hash = bundle_hash
    return bundle


def bundle_for(store: Store, home: Path | None) -> Bundle:
    """The store's active bundle, or else the home folder's with the store's own names."""
    with store.read() as connection:
        bundle_hash = active_hash(connection)
        return fetch(connection, bundle_hash) if bundle_hash else with_own_names(connection, Bundle.load(home))


def with_own_names(connection: Connection, bundle: Bundle) -> Bundle:
    """The bundle with the names that are now accepted and blocked in the store."""
    content = OwnNames.of(decisions.current(connection).values()).to_json()
    return bundle if content == bundle.files[OWN_NAMES] else bundle.replacing(OWN_NAMES, content)


def _activation_history(connection: Connection) -> list[str]:
    activated = select(bundles.c.hash).where(bundles.c.activation.is_not(None))
    return list(connection.scalars(activated.order_by(bundles.c.activation.desc(), bundles.c.hash).limit(2)))

"""How far following PubMed has come: named values that are set only after the work that they stand for."""

from sqlalchemy import Connection, select

from genonym.store.schema import checkpoints
from genonym.store.statements import upsert


def read_checkpoints(connection: Connection, kind: str) -> dict[str, str]:
    return dict(
        connection.execute(select(checkpoints.c.name, checkpoints.c.value).where(checkpoints.c.kind == kind)).all()
    )


def set_checkpoint(connection: Connection, kind: str, name: str, value: str) -> None:
    upsert(connection, checkpoints, [{"kind": kind, "name": name, "value": value}], ("value",))

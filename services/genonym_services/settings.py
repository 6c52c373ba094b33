"""What every long-running service is told. The command line fills it from options and GENONYM_* variables."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Settings:
    """`host` and `port` are where the service answers probes and scrapes. The URLs may hold passwords."""

    db: str = field(repr=False)
    broker: str = field(repr=False)
    host: str
    port: int
    lease_seconds: float

"""The Celery queues. Redis only wakes workers and carries results; the database says what is owed."""

import logging
from collections.abc import Iterable
from typing import Any

from celery import Celery
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

from genonym import GenonymError
from genonym.records import Extractor
from genonym.store.backlog import COMBINER
from genonym.store.work import DISAMBIGUATOR, TAGGER

WORK_STAGES = (TAGGER, DISAMBIGUATOR, *map(str, Extractor))
STAGES = (*WORK_STAGES, COMBINER)
WORK_TASK = "genonym.work"
COMBINE_TASK = "genonym.combine"

_SOCKET_SECONDS = 5

log = logging.getLogger(__name__)


def queue_name(stage: str) -> str:
    return f"genonym.{stage}"


class Queues:
    def __init__(self, broker: str) -> None:
        if not broker.startswith(("redis://", "rediss://")):
            raise GenonymError("the broker must be a redis:// or rediss:// URL")
        timeouts: dict[str, Any] = {"socket_timeout": _SOCKET_SECONDS, "socket_connect_timeout": _SOCKET_SECONDS}
        self._redis = Redis.from_url(broker, **timeouts)
        self.app = Celery("genonym", broker=broker, set_as_current=False)
        self.app.conf.update(
            accept_content=["json"],
            task_ignore_result=True,
            task_queues={queue_name(stage): {"routing_key": queue_name(stage)} for stage in STAGES},
            task_publish_retry=False,
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            # Leases bring lost work back, so acknowledgements need not go to Redis. One that failed there would
            # never free its prefetch slot, and the worker would stall for good.
            broker_transport_options=timeouts | {"max_retries": 0, "ack_emulation": False},
            worker_prefetch_multiplier=1,
        )

    def wake(self, stages: Iterable[str]) -> bool:
        """Ask one worker of each stage to take that stage's most urgent work. False if Redis does not answer."""
        return all(self._send(WORK_TASK, stage, stage) for stage in stages)

    def send_to_combiner(self, message: dict[str, Any]) -> None:
        self._send(COMBINE_TASK, COMBINER, message)

    def length(self, stage: str) -> int | None:
        """None if Redis does not answer."""
        try:
            return self._redis.llen(queue_name(stage))
        except RedisError:
            return None

    def _send(self, task: str, stage: str, argument: object) -> bool:
        try:
            self.app.send_task(task, [argument], queue=queue_name(stage), argsrepr="()")
        except (OperationalError, RedisError) as error:
            log.warning("Redis took no message; the sweeper will send it again", extra={"error": str(error)})
            return False
        return True

"""Redis and PostgreSQL from the machine's own programs, on loopback, with passwords."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import psycopg
from redis import Redis, RedisError

from genonym import GenonymError

_WAIT_SECONDS = 60


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def find_programs() -> dict[str, Path]:
    """Debian keeps PostgreSQL's server programs off the PATH."""
    folders = [os.environ.get("PATH", ""), *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
    found = {name: shutil.which(name, path=os.pathsep.join(folders)) for name in ("redis-server", "initdb", "postgres")}
    if missing := [name for name, path in found.items() if not path]:
        raise GenonymError(f"{', '.join(missing)} not found; on Debian: apt-get install redis-server postgresql")
    return {name: Path(path) for name, path in found.items() if path}


class Process:
    """A program that can be stopped and started again. Its output goes to `log`."""

    def __init__(
        self,
        command: Sequence[object],
        log: Path,
        is_ready: Callable[[], bool],
        *,
        environment: Mapping[str, str] | None = None,
        user: str | None = None,
        stop_signal: int = signal.SIGTERM,
    ) -> None:
        self._command, self._is_ready, self._stop_signal = list(map(str, command)), is_ready, stop_signal
        self._environment, self._user, self.log = environment, user, log
        self.start()

    def start(self) -> None:
        with self.log.open("ab") as output:
            # Its own session keeps Ctrl-C from it, so that the stack can stop its parts in order.
            self.popen = subprocess.Popen(
                self._command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=self._environment,
                user=self._user,
                cwd="/",
                start_new_session=True,
            )

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + _WAIT_SECONDS
        while not self._is_ready():
            if self.popen.poll() is not None or time.monotonic() > deadline:
                last_line = self.log.read_text(errors="replace").strip().rpartition("\n")[2]
                raise GenonymError(f"{self.log.stem} did not start; {self.log} ends: {last_line}")
            time.sleep(0.05)

    def ask_to_stop(self) -> None:
        self.popen.send_signal(self._stop_signal)

    def wait_until_stopped(self) -> None:
        try:
            self.popen.wait(_WAIT_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()


def start_redis(folder: Path) -> tuple[Process, str]:
    """It saves nothing: the database knows what is owed."""
    port, password = free_port(), secrets.token_hex(16)
    settings = private_file(folder / "redis.conf", f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\n')
    url = f"redis://:{password}@127.0.0.1:{port}/0"

    def answers() -> bool:
        try:
            with Redis.from_url(url, socket_timeout=1) as client:
                return bool(client.ping())
        except RedisError:
            return False

    return Process([find_programs()["redis-server"], settings], folder / "redis.log", answers), url


def start_postgres(folder: Path) -> tuple[Process, str]:
    """Its data stays in the folder from one start to the next."""
    programs, own = find_programs(), folder / "postgres"
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    if not (own / "data" / "PG_VERSION").exists():
        own.mkdir(mode=0o700, exist_ok=True)
        password_file = private_file(own / "password", secrets.token_hex(16))
        if user:
            shutil.chown(own, user)
            shutil.chown(password_file, user)
        options = ["-U", "genonym", "-A", "scram-sha-256", f"--pwfile={password_file}", "-E", "UTF8", "--no-locale"]
        made = subprocess.run(
            [programs["initdb"], "-D", own / "data", *options], user=user, cwd="/", capture_output=True
        )
        if made.returncode:
            raise GenonymError(f"{own}: {made.stderr.decode().strip().splitlines()[-1]}")
    port = free_port()
    url = f"postgresql://genonym:{(own / 'password').read_text()}@127.0.0.1:{port}/postgres"

    def answers() -> bool:
        try:
            psycopg.connect(url).close()
        except psycopg.OperationalError:
            return False
        return True

    command = [programs["postgres"], "-D", own / "data", "-h", "127.0.0.1", "-p", port, "-k", ""]
    return Process(command, folder / "postgres.log", answers, user=user, stop_signal=signal.SIGINT), url


def private_file(path: Path, content: str) -> Path:
    path.touch(mode=0o600)
    path.write_text(content)
    return path

import os
from pathlib import Path

import pytest

from genonym.bundle import Bundle
from genonym_services.local.stack import LocalStack
from tests.support.servers import open_folder
from tests.support.stack import empty


@pytest.fixture(scope="session")
def running_stack():
    with open_folder() as folder:
        (folder / "faults").mkdir()
        environment = {
            "FAULTS": str(folder / "faults"),
            "PYTHONPATH": os.pathsep.join(
                filter(None, (str(Path(__file__).parent / "faults"), os.environ.get("PYTHONPATH")))
            ),
            "GENONYM_LEASE_SECONDS": "2",
        }
        with LocalStack(folder, environment) as stack:
            stack.start_servers(Bundle.load())
            stack.start_services()
            yield stack


@pytest.fixture
def faults(running_stack):
    return running_stack.folder / "faults"


@pytest.fixture
def stack(running_stack, faults):
    """The stack with an empty store. Faults and extra workers are gone again afterwards."""
    empty(running_stack)
    usual = set(running_stack.services)
    yield running_stack
    for switch in faults.iterdir():
        switch.unlink()
    for name in set(running_stack.services) - usual:
        extra = running_stack.services.pop(name)
        extra.ask_to_stop()
        extra.wait_until_stopped()
    running_stack.restart_dead()

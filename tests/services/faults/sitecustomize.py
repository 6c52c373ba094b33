"""Loaded into the services of the chaos tests. Files in the folder that FAULTS names switch each fault on."""

import os
import signal
import time
from pathlib import Path

from genonym.stages import Stages
from genonym.store import commits
from genonym_services.queues import Queues

FAULTS = Path(os.environ["FAULTS"])


def hold_if_asked(role):
    """One process stops in the middle of its batch, until the test takes the file away."""
    try:
        held = (FAULTS / f"hold-{role}").rename(FAULTS / f"held-{role}")
    except FileNotFoundError:
        return
    while held.exists():
        time.sleep(0.02)


def after(owner, name, action):
    original = getattr(owner, name)

    def wrapped(*arguments, **options):
        result = original(*arguments, **options)
        action(original, *arguments, **options)
        return result

    setattr(owner, name, wrapped)


def tagged(_original, _stages, documents):
    if (FAULTS / "poison").exists() and any(document.id == "poison" for document in documents):
        os.kill(os.getpid(), signal.SIGKILL)
    hold_if_asked("tagger")


after(Stages, "tag", tagged)
after(Stages, "disambiguate", lambda *_: hold_if_asked("disambiguator"))
after(Stages, "extract", lambda *_: hold_if_asked("extractor"))
# Inside the combiner's transaction, with the evidence written and not yet committed.
after(commits, "save_evidence", lambda *_, extractor=None: extractor and hold_if_asked("combiner"))
after(Queues, "_send", lambda send, *arguments: (FAULTS / "twice").exists() and send(*arguments))

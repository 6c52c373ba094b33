import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tests.support.articles import ALIAS_SENTENCE

ROOT = Path(__file__).parents[1]

# Runs the wheel's own copy, with the network and the training libraries out of reach.
OFFLINE_RUN = """
import sys
sys.path.insert(0, "site")
sys.modules.update(dict.fromkeys(["torch", "gensim", "onnx", "sklearn", "scipy"]))
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and sys.exit("went online"))
import genonym, genonym_services.cli
assert "site" in genonym.__file__ and "site" in genonym_services.cli.__file__
genonym_services.cli.main()
"""


def test_wheel_works_offline_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        assert sum(entry.file_size for entry in archive.infolist()) < 40_000_000
        archive.extractall(tmp_path / "site")
    (tmp_path / "a.txt").write_text(ALIAS_SENTENCE)
    output = subprocess.check_output([sys.executable, "-c", OFFLINE_RUN, "run", "a.txt"], cwd=tmp_path, text=True)
    assert "QRX7 = BRAF" in output

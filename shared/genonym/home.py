"""Where models and reference data live: the user's own under the home folder, else those that ship."""

import os
from pathlib import Path

import platformdirs

SHIPPED = Path(__file__).parent / "data"

REFERENCE = "reference.npz"
TAGGER = "tagger.onnx"
EXTRACTORS = "extractors.json"
GATE = "gate.json"
GENE_MODELS = "genes.npz"
LINKER = "linker.json"
OWN_NAMES = "names.json"


def home_folder(home: Path | str | None = None) -> Path:
    return Path(home or os.environ.get("GENONYM_HOME") or platformdirs.user_data_dir("genonym")).expanduser()


def active_file(name: str, home: Path | str | None = None) -> Path:
    own = home_folder(home) / name
    return own if own.exists() else SHIPPED / name

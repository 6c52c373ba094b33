"""Runs the examples in the docs."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import library
from tests.support.command import genonym
from tests.support.web import serving

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", *(f"docs/{page.name}" for page in sorted((ROOT / "docs").glob("*.md")))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_python_examples_print_what_they_say(page, capsys):
    for example in blocks(page, "python"):
        exec(example, {})
        assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", example, re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_shell_sessions_print_what_they_say(page, tmp_path):
    """In a session, "$ " starts a command, and each line below it is part of what that prints."""
    genonym("run", library.write_library(tmp_path).rename(tmp_path / "abstracts.jsonl"), cwd=tmp_path)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "no_proxy": "127.0.0.1"}
    with serving(tmp_path / "genonym.db", tmp_path) as client:
        for step in "".join(blocks(page, "console")).split("$ ")[1:]:
            command, *lines = step.replace("localhost:8080", client.base_url.netloc.decode()).splitlines()
            done = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, f"{command}: {done.stderr}"
            assert all(part in done.stdout for line in lines for part in line.split("…")), f"{command}: {done.stdout}"


@pytest.mark.parametrize("page", PAGES)
def test_links_between_pages_hold(page):
    for target, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text()):
        path = (ROOT / page).parent / target if target else ROOT / page
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE) if anchor else []
        assert path.exists() and anchor in {
            "",
            *(re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings),
        }

import json
import re
import subprocess
from pathlib import Path

import httpx
import pytest
import yaml

from genonym.bundle import Bundle
from genonym_services.local.servers import Process, free_port
from genonym_services.local.stack import LocalStack
from tests.support.articles import as_citations, invented_articles, write_pubmed
from tests.support.servers import open_folder, wait_for
from tests.support.stack import drain

DEPLOY = Path(__file__).parents[2] / "deploy"
ALERTS = DEPLOY / "prometheus/alerts.yml"


@pytest.mark.parametrize("check", ["check config prometheus.yml", "test rules alerts_test.yml"])
def test_promtool(check):
    done = subprocess.run(["promtool", *check.split()], cwd=ALERTS.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def query(ncbi, tmp_path):
    """Asks a real Prometheus that scrapes a stack which has followed one file."""
    file = write_pubmed(tmp_path / "pubmed26n0001.xml.gz", *as_citations(invented_articles(300)))
    ncbi.publish("updatefiles", file.name, file.read_bytes())
    with open_folder() as folder, LocalStack(folder) as stack:
        stack.start_servers(Bundle.load())
        stack.add("follow", ["follow", "--pubmed-url", f"{ncbi.url}/pubmed"])
        stack.start_services()
        drain(stack)
        targets = [{"targets": [url.removeprefix("http://") for url in stack.urls.values()]}]
        jobs = [{"job_name": "genonym", "scrape_interval": "1s", "static_configs": targets}]
        (folder / "prometheus.yml").write_text(yaml.dump({"rule_files": [str(ALERTS)], "scrape_configs": jobs}))
        address = f"127.0.0.1:{free_port()}"

        def ask(expression):
            try:
                response = httpx.get(f"http://{address}/api/v1/query", params={"query": expression})
            except httpx.TransportError:
                return None
            assert response.status_code in (200, 503), response.text
            return response.json()["data"]["result"] if response.is_success else None

        options = [f"--config.file={folder}/prometheus.yml", f"--storage.tsdb.path={folder}/metrics"]
        command = ["prometheus", *options, f"--web.listen-address={address}"]
        stack.services["prometheus"] = Process(
            command, folder / "prometheus.log", lambda: ask(f"sum(up) == {len(stack.urls)}")
        )
        stack.services["prometheus"].wait_until_ready()
        yield ask


def test_prometheus_finds_every_metric_that_rules_and_dashboard_use(query):
    rules = [rule["expr"] for group in yaml.safe_load(ALERTS.read_text())["groups"] for rule in group["rules"]]
    panels = json.loads((DEPLOY / "grafana/dashboard.json").read_text())["panels"]
    charts = [target["expr"] for panel in panels for target in panel["targets"]]
    selectors = set(re.findall(r"genonym_\w+(?:\{[^}]*\})?", " ".join(rules + charts)))
    assert len(selectors) > 10
    for expression in (*selectors, *charts):
        wait_for(lambda expression=expression: query(expression), 20, step=0.5)
    assert [rule for rule in rules if query(rule)] == []

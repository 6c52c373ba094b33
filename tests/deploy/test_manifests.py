import json
import os
import subprocess
from pathlib import Path

import pytest
import yaml
from sqlalchemy import text

from genonym import Document, __version__
from genonym.store import Store
from genonym.store.admission import admit
from genonym_services.queues import STAGES
from tests.support.command import genonym

ROOT = Path(__file__).parents[2]
SECRETS = {"POSTGRES_PASSWORD": "a", "REDIS_PASSWORD": "b", "GENONYM_TOKEN": "c"}


def render(overlay):
    return list(yaml.safe_load_all(subprocess.check_output(["kubectl", "kustomize", ROOT / "k8s/overlays" / overlay])))


def compose(environment):
    command = [
        "docker-compose",
        "--env-file",
        os.devnull,
        "-f",
        ROOT / "docker-compose.yml",
        "config",
        "--format",
        "json",
    ]
    return subprocess.run(command, env={"PATH": os.environ["PATH"], **environment}, capture_output=True, text=True)


def assert_is_a_command(arguments):
    """Left without its database, a real command with real options fails there and not at parsing."""
    environment = os.environ | {"GENONYM_DB": "mysql://", "GENONYM_BROKER": "redis://127.0.0.1:1"}
    if "--every-hours" in arguments:
        assert "--every-hours" in genonym(*arguments, "--help").stdout
    else:
        assert "must be an SQLite file" in genonym(*arguments, env=environment, status=1).stderr


@pytest.mark.parametrize("overlay", ["single-node", "production"])
def test_api_server_accepts_the_overlay_under_the_restricted_policy(kubectl, overlay):
    for step in (
        ["apply", "-f", Path(__file__).parent / "keda_crds.yaml"],
        ["wait", "--for=condition=Established", "crd", "--all"],
        ["apply", "--validate=strict", "--warnings-as-errors", "-k", ROOT / "k8s/overlays" / overlay],
    ):
        done = kubectl(*step)
        assert done.returncode == 0, done.stderr


def test_api_server_would_notice_a_fault(kubectl):
    deployment = next(item for item in render("production") if item["kind"] == "Deployment")
    deployment["spec"]["template"]["spec"]["containers"][0]["livenesProbe"] = {}
    deployment["metadata"]["namespace"] = "default"
    assert "livenesProbe" in kubectl("apply", "--validate=strict", "-f", "-", input=json.dumps(deployment)).stderr


def test_each_stage_has_its_own_pods_a_real_command_and_no_secret_in_the_open():
    items = render("production")
    deployments = {item["metadata"]["name"]: item["spec"] for item in items if item["kind"] == "Deployment"}
    budgets = {
        item["metadata"]["name"]: item["spec"]["selector"] for item in items if item["kind"] == "PodDisruptionBudget"
    }
    assert set(deployments) == {f"genonym-{name}" for name in (*STAGES, "sweeper", "ingest", "api", "follow")}
    assert not [item for item in (*items, *render("single-node")) if item["kind"] == "Secret"]
    for name, spec in deployments.items():
        component = spec["selector"]["matchLabels"]["app.kubernetes.io/component"]
        (container,) = spec["template"]["spec"]["containers"]
        assert (name, budgets[name], container["image"]) == (
            f"genonym-{component}",
            spec["selector"],
            f"genonym:{__version__}",
        )
        assert all("valueFrom" in variable for variable in container["env"])
        assert_is_a_command([argument.replace("$(COMPONENT)", component) for argument in container["args"]])


def test_autoscalers_queries_count_the_backlog(postgres):
    scalers = [item["spec"] for item in render("production") if item["kind"] == "ScaledObject"]
    with Store(postgres, create=True) as store, store.write() as connection:
        admit(connection, [Document("1", "TP53")], "any")
        counts = {
            s["scaleTargetRef"]["name"]: connection.scalar(text(s["triggers"][0]["metadata"]["query"])) for s in scalers
        }
    assert counts == {f"genonym-{stage}": int(stage == "tagger") for stage in STAGES}


def test_compose_file_is_valid_and_prometheus_knows_its_services():
    done = compose(SECRETS)
    assert done.returncode == 0, done.stderr
    own = {
        name: service for name, service in json.loads(done.stdout)["services"].items() if service["image"] == "genonym"
    }
    for service in own.values():
        assert_is_a_command(service["command"])
    (job,) = yaml.safe_load((ROOT / "deploy/prometheus/prometheus.yml").read_text())["scrape_configs"]
    assert set(job["dns_sd_configs"][0]["names"]) == set(own) - {"migrate", "learn"}


@pytest.mark.parametrize("secret", SECRETS)
def test_compose_has_no_default_secret(secret):
    done = compose({name: value for name, value in SECRETS.items() if name != secret})
    assert done.returncode != 0 and secret in done.stderr

"""These tests run only under `make check-deploy`, which installs their programs."""

import secrets
import subprocess

import pytest

from genonym_services.local.servers import Process, free_port


@pytest.fixture(scope="session")
def kubectl(tmp_path_factory):
    """kubectl, aimed at a real API server on loopback that has no nodes."""
    folder = tmp_path_factory.mktemp("kubernetes")
    token, port, etcd, peer = secrets.token_hex(16), free_port(), *(f"http://127.0.0.1:{free_port()}" for _ in range(2))
    (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    (folder / "config").touch()
    subprocess.run(["openssl", "genrsa", "-out", folder / "accounts.key"], check=True, capture_output=True)
    target = [f"--kubeconfig={folder}/config", f"--cache-dir={folder}/cache", f"--server=https://127.0.0.1:{port}"]
    target += [f"--token={token}", f"--certificate-authority={folder}/apiserver.crt"]

    def run(*arguments, **options):
        return subprocess.run(["kubectl", *target, *map(str, arguments)], capture_output=True, text=True, **options)

    etcd_options = [f"--data-dir={folder}/etcd", f"--listen-client-urls={etcd}", f"--advertise-client-urls={etcd}"]
    server_options = [
        *(f"--etcd-servers={etcd}", f"--cert-dir={folder}", f"--secure-port={port}", "--bind-address=127.0.0.1"),
        *("--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", f"--token-auth-file={folder}/tokens.csv"),
        *(f"--service-account-{use}-file={folder}/accounts.key" for use in ("key", "signing-key")),
        *("--service-account-issuer=https://127.0.0.1", "--service-cluster-ip-range=10.96.0.0/24"),
    ]
    store = Process(["etcd", *etcd_options, f"--listen-peer-urls={peer}"], folder / "etcd.log", lambda: True)
    server = Process(
        ["kube-apiserver", *server_options], folder / "server.log", lambda: not run("get", "--raw=/readyz").returncode
    )
    try:
        server.wait_until_ready()
        yield run
    finally:
        for process in (server, store):
            process.popen.kill()
            process.popen.wait()

"""One etcd and one kube-apiserver, with throw-away keys."""

import json
import secrets
import subprocess
from pathlib import Path

from .client import Client
from .processes import HOST, Processes, free_port

RECORDER = "recorder"
"""The name of the recorder's user and of its namespace."""


class ControlPlane:
    def __init__(self, processes: Processes, authorization: str) -> None:
        self.processes = processes
        self.token = secrets.token_hex(24)
        self._port = free_port()
        self._certificate = processes.folder / "tls.crt"
        self._start_api_server(self._start_etcd(), authorization)
        self.api = Client(self._port, self._certificate, self.token)
        processes.wait_for("the API server", lambda: self.api.call("GET", "/readyz").ok, 300)
        self.version: str = self.api.must("GET", "/version")["gitVersion"]

    def _start_etcd(self) -> str:
        clients, peers = (f"http://{HOST}:{free_port()}" for _ in range(2))
        arguments = [
            f"--data-dir={self.processes.folder}/etcd",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
            "--unsafe-no-fsync",
        ]
        self.processes.start("MUTALAB_ETCD", arguments)
        return clients

    def _start_api_server(self, etcd: str, authorization: str) -> None:
        folder = self.processes.folder
        key, tokens = folder / "tls.key", folder / "tokens.csv"
        request = f"req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN={RECORDER} -addext subjectAltName=IP:{HOST}"
        subprocess.run(
            ["openssl", *request.split(), "-keyout", key, "-out", self._certificate], check=True, capture_output=True
        )
        tokens.write_text(f"{self.token},{RECORDER},,system:masters\n")
        arguments = [
            f"--etcd-servers={etcd}",
            f"--bind-address={HOST}",
            f"--advertise-address={HOST}",
            f"--secure-port={self._port}",
            f"--tls-cert-file={self._certificate}",
            f"--tls-private-key-file={key}",
            f"--token-auth-file={tokens}",
            "--anonymous-auth=false",
            f"--authorization-mode={authorization}",
            "--endpoint-reconciler-type=none",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            f"--service-account-issuer=https://{HOST}",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--allow-privileged=true",
            "--profiling=false",
            "--enable-priority-and-fairness=false",
            "--feature-gates=MutatingAdmissionPolicy=true",
            "--runtime-config=admissionregistration.k8s.io/v1beta1=true",
            # These two depend on controllers that do not run here.
            "--disable-admission-plugins=NamespaceLifecycle,ResourceQuota",
        ]
        self.processes.start("MUTALAB_KUBE_APISERVER", arguments)

    def kubeconfig(self, name: str, token: str) -> Path:
        cluster = {"server": f"https://{HOST}:{self._port}", "certificate-authority": str(self._certificate)}
        config = {
            "current-context": name,
            "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
            "clusters": [{"name": name, "cluster": cluster}],
            "users": [{"name": name, "user": {"token": token}}],
        }
        path = self.processes.folder / f"{name}.kubeconfig"
        path.write_text(json.dumps(config))
        return path

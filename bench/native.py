"""The native benchmarks: beside Kyverno and Gatekeeper, and at ten times the size. See docs/performance.md."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import workloads
from workloads import Json

RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", "target"), "release").resolve()
MAXRSS_PER_MEBIBYTE = 2**20 if sys.platform == "darwin" else 2**10
RUNS = 3
ASSIGN_COPIES = 20_000
DOCUMENTS_AT_ONCE = 2000

Workload = tuple[Iterable[Json], Iterable[Json]]


@dataclass
class Cost:
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.mebibytes:.0f} MiB"


def cost_of(command: list[str | Path], output: Path, runs: int = RUNS) -> Cost:
    """The median wall time and peak memory of whole processes."""
    costs = []
    for _ in range(runs):
        with output.open("wb") as stream:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdout=stream, cwd=output.parent)
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"{command[0]} failed")
        costs.append(Cost(time.perf_counter() - start, usage.ru_maxrss / MAXRSS_PER_MEBIBYTE))
    return Cost(statistics.median(c.seconds for c in costs), statistics.median(c.mebibytes for c in costs))


def mutalab_apply(folder: Path, workload: Workload, engine_only: bool = False) -> Cost:
    for name, documents in zip(("policies.yaml", "resources.yaml"), workload):
        with (folder / name).open("w") as stream:
            stream.writelines(f"---\n{json.dumps(document)}\n" for document in documents)
    command = [RELEASE / "mutalab", "apply", "-p", "policies.yaml", "-r", "resources.yaml", "--no-checks", "-o", "objects"]
    # `kyverno apply` runs the engine alone, so a comparison with it must too.
    command += ["--engine-only"] if engine_only else []
    return cost_of(command, folder / "ours.yaml")


def objects_in(file: Path) -> dict[str, Json]:
    """Read by Mutalab with no policy, so that no YAML library is needed here."""
    command = [RELEASE / "mutalab", "eval", "-", "--output", "json"]
    # Kyverno prints an object after each policy, which is more than one Scenario may hold. The last of a name wins.
    documents, objects = file.read_text().split("\n---\n"), {}
    for start in range(0, len(documents), DOCUMENTS_AT_ONCE):
        scenario = json.dumps({"resources": "\n---\n".join(documents[start : start + DOCUMENTS_AT_ONCE])}).encode()
        report = json.loads(subprocess.run(command, input=scenario, capture_output=True, check=True).stdout)
        objects |= {result["object"]["metadata"]["name"]: result["object"] for result in report["results"]}
    return objects


def beside_kyverno(folder: Path) -> str:
    ours = mutalab_apply(folder, (map(workloads.policy, range(20)), map(workloads.pod, range(1000))), engine_only=True)
    if not (kyverno := os.environ.get("KYVERNO")):
        return f"{ours}; Kyverno not measured"
    command = [kyverno, "apply", "policies.yaml", "--resource", "resources.yaml", "--output", "theirs.yaml"]
    # Once, since it takes minutes.
    theirs = cost_of(command, folder / "log", runs=1)
    if objects_in(folder / "ours.yaml") != objects_in(folder / "theirs.yaml"):
        sys.exit("Mutalab and Kyverno give different objects")
    speed, memory = theirs.seconds / ours.seconds, theirs.mebibytes / ours.mebibytes
    return f"{speed:.0f} times faster, in 1/{memory:.1f} of the memory ({ours} against {theirs})"


def beside_gatekeeper() -> str:
    def timed(program: str | Path) -> tuple[float, Json]:
        command = [program, json.dumps(workloads.ASSIGN), json.dumps(workloads.pod(0)), str(ASSIGN_COPIES)]
        answers = [json.loads(subprocess.run(command, capture_output=True, check=True).stdout) for _ in range(RUNS)]
        return statistics.median(answer["nanoseconds"] for answer in answers) / ASSIGN_COPIES / 1000, answers[0]["object"]

    ours, our_object = timed(RELEASE / "examples" / "assign")
    if not (gatekeeper := os.environ.get("GATEKEEPER")):
        return f"{ours:.2f} µs; Gatekeeper not measured"
    theirs, their_object = timed(gatekeeper)
    if our_object != their_object:
        sys.exit("Mutalab and Gatekeeper give different objects")
    return f"{theirs / ours:.0f} times faster ({ours:.2f} µs against {theirs:.0f} µs)"


def tenfold(folder: Path, size: int, workload: Callable[[int], Workload]) -> str:
    small, large = (mutalab_apply(folder, workload(count)) for count in (size, 10 * size))
    times, memory = large.seconds / small.seconds, large.mebibytes / small.mebibytes
    return f"{times:.1f} times the time, {memory:.1f} times the memory ({small} to {large})"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows: list[tuple[str, Callable[[], str]]] = [
            ("1,000 to 10,000 Pods", lambda: tenfold(folder, 1000, workloads.many_pods)),
            ("100 to 1,000 policies", lambda: tenfold(folder, 100, workloads.many_policies)),
            ("`foreach` over 1,000 to 10,000 items", lambda: tenfold(folder, 1000, workloads.long_list)),
            ("One Assign, beside Gatekeeper", beside_gatekeeper),
            # Last, since it loads both outputs, and a child's peak memory counts from its parent's.
            ("20 policies on 1,000 Pods, beside `kyverno apply`", lambda: beside_kyverno(folder)),
        ]
        for title, measure in rows:
            print(f"| {title} | {measure()} |", flush=True)


if __name__ == "__main__":
    main()

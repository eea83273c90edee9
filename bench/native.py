"""The native benchmarks: beside Kyverno and Gatekeeper, and at ten times the size. See docs/performance.md.

Arguments keep only the rows whose title contains one of them.
Times are CPU seconds of all threads, so that neither more cores nor other work on the machine matter much.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import workloads
from workloads import Json

RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", "target"), "release").resolve()
APPLY: list[str | Path] = [RELEASE / "mutalab", "apply", "-p", "policies.yaml", "-r", "resources.yaml"]
MAXRSS_PER_MEBIBYTE = 2**20 if sys.platform == "darwin" else 2**10
RUNS = 3
ASSIGN_COPIES = 20_000
RESOURCES = 1000

Workload = tuple[Iterable[Json], Iterable[Json]]


@dataclass
class Cost:
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


def cost_of(command: list[str | Path], output: Path, runs: int = RUNS) -> Cost:
    """The median CPU time and peak memory of whole processes."""
    costs = []
    for _ in range(runs):
        with output.open("wb") as stream, output.with_name("errors").open("wb") as errors:
            process = subprocess.Popen(command, stdout=stream, stderr=errors, cwd=output.parent)
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"{command[0]} failed:\n{output.with_name('errors').read_text()[-2000:]}")
        costs.append(Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MAXRSS_PER_MEBIBYTE))
    return Cost(statistics.median(c.seconds for c in costs), statistics.median(c.mebibytes for c in costs))


def mutalab_apply(folder: Path, workload: Workload) -> Cost:
    """With no option, as users run it: the whole chain, the checks and the report."""
    for name, documents in zip(("policies.yaml", "resources.yaml"), workload):
        with (folder / name).open("w") as stream:
            stream.writelines(f"---\n{json.dumps(document)}\n" for document in documents)
    return cost_of(APPLY, folder / "report")


def count_differences(folder: Path, theirs: Path) -> int:
    """`kyverno apply` runs the engine alone, so its objects are compared with those of `--engine-only`."""

    def objects(command: list[str | Path], text: str = "") -> dict[str, Json]:
        output = subprocess.run([*command, "--output", "json"], input=text.encode(), cwd=folder, capture_output=True, check=True)
        return {result["object"]["metadata"]["name"]: result["object"] for result in json.loads(output.stdout)["results"]}

    ours = objects([*APPLY, "--engine-only", "--no-checks"])
    # Kyverno prints the object after each policy. Mutalab reads the last of these, so that no YAML library is needed.
    last = ([text for text in file.read_text().split("\n---\n") if text.strip()][-1] for file in theirs.iterdir())
    read = objects([RELEASE / "mutalab", "eval", "-"], json.dumps({"resources": "\n---\n".join(last), "setup": {"engineOnly": True}}))
    return sum(read.get(name) != value for name, value in ours.items())


def beside_kyverno(folder: Path, policy: Callable[[int], Json], resource: Callable[[int], Json]) -> str:
    ours = mutalab_apply(folder, (map(policy, range(20)), map(resource, range(RESOURCES))))
    if not (kyverno := os.environ.get("KYVERNO")):
        return f"{ours}; Kyverno not measured, since KYVERNO is not set"
    written = folder / policy.__name__
    # Once, since it takes minutes.
    theirs = cost_of([kyverno, "apply", "policies.yaml", "--resource", "resources.yaml", "--output", written], folder / "log", runs=1)
    # The objects are loaded in another process, since a child's peak memory counts from its parent's.
    with ProcessPoolExecutor(1) as helper:
        differences = helper.submit(count_differences, folder, written).result()
    speed, memory = theirs.seconds / ours.seconds, theirs.mebibytes / ours.mebibytes
    return f"{speed:.1f} times faster, in 1/{memory:.0f} of the memory ({ours} against {theirs}); {differences} objects differ"


def beside_gatekeeper() -> str:
    def timed(program: str | Path) -> tuple[float, Json]:
        command = [program, json.dumps(workloads.ASSIGN), json.dumps(workloads.pod(0)), str(ASSIGN_COPIES)]
        answers = [json.loads(subprocess.run(command, capture_output=True, check=True).stdout) for _ in range(RUNS)]
        return statistics.median(answer["nanoseconds"] for answer in answers) / ASSIGN_COPIES / 1000, answers[0]["object"]

    ours, our_object = timed(RELEASE / "examples" / "assign")
    if not (gatekeeper := os.environ.get("GATEKEEPER")):
        return f"{ours:.2f} µs; Gatekeeper not measured, since GATEKEEPER is not set"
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
            ("20 ClusterPolicies on 1,000 Pods", lambda: beside_kyverno(folder, workloads.policy, workloads.pod)),
            ("20 MutatingPolicies on 1,000 Pods", lambda: beside_kyverno(folder, workloads.mutating_policy, workloads.pod)),
            ("20 ClusterPolicies on 1,000 Deployments", lambda: beside_kyverno(folder, workloads.workload_policy, workloads.deployment)),
            ("100 to 1,000 Pods", lambda: tenfold(folder, 100, workloads.many_pods)),
            ("20 to 200 policies", lambda: tenfold(folder, 20, workloads.many_policies)),
            ("2 to 20 containers", lambda: tenfold(folder, 2, workloads.many_containers)),
            ("10 to 100 containers", lambda: tenfold(folder, 10, workloads.many_containers)),
            ("`foreach` over 1,000 to 10,000 items", lambda: tenfold(folder, 1000, workloads.long_list)),
            ("One Assign, beside Gatekeeper", beside_gatekeeper),
        ]
        for title, measure in rows:
            if any(word in title for word in sys.argv[1:] or [""]):
                print(f"| {title} | {measure()} |", flush=True)


if __name__ == "__main__":
    main()

"""What large and excessive inputs cost, natively under a memory cap and in Node. See docs/limits.md.

Arguments keep only the rows whose title contains one of them. It fails if a row ends in the wrong way.
Times are CPU seconds, so that other work on the machine matters little.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from builders import common, large_pod, text
from limit_inputs import AWKWARD, EXCESSIVE, REALISTIC
from native import MAXRSS_PER_MEBIBYTE, RELEASE, Workload
from workloads import pod

PACKAGE = Path(os.environ.get("MUTALAB_PACKAGE", "build/npm/node.js")).resolve()
NATIVE_CAPS = "ulimit -v 524288; ulimit -t 120"
NODE_CAPS = "ulimit -t 300"
# Node reserves address space that it never uses, so its cap is on the wasm's memory, in pages of 64 KiB.
NODE = ["node", "--wasm-max-mem-pages=8192", "--input-type=module", "-e"]
NODE_SCRIPT = """
const { evaluate } = await import(process.argv[1]);
const scenario = JSON.parse((await import("node:fs")).readFileSync("scenario", "utf8"));
const start = process.cpuUsage();
const { diagnostics } = evaluate(scenario);
const { user, system } = process.cpuUsage(start);
console.log(JSON.stringify({ seconds: (user + system) / 1e6, diagnostics }));
"""
GROUPS = [(REALISTIC, ["result"]), (EXCESSIVE, ["limit"]), (AWKWARD, ["result", "limit", "error"])]
DUMPS: dict[str, Callable[[], Workload]] = {
    "10,000 Pods through `apply`, 5 policies": lambda: (common(5), map(pod, range(10_000))),
    "10,000 Pods through `apply`, as one List": lambda: (
        common(5), [{"apiVersion": "v1", "kind": "List", "items": [*map(pod, range(10_000))]}]
    ),
    "Four 1.5 MB Pods through `apply`, 3 policies": lambda: (common(3), [large_pod()] * 4),
}


@dataclass
class Run:
    ending: str
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.ending}, {self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


def write_scenario(title: str, folder: Path) -> bool:
    """Whether the package can take it, which reads no links."""
    made = next(group[title] for group, _ in GROUPS if title in group)()
    (folder / "scenario").write_text(made if isinstance(made, str) else json.dumps(made))
    return not isinstance(made, str)


def write_dump(title: str, folder: Path) -> None:
    policies, pods = DUMPS[title]()
    (folder / "policies.yaml").write_text(text(policies))
    (folder / "pods.yaml").write_text(text(pods))


def ending_of(folder: Path) -> str:
    """Read from the text of the diagnostics, since a Report can be too large to parse here."""
    output = (folder / "output").read_bytes()
    codes = set(re.findall(rb'"severity": ?"error",\s*"code": ?"(limit|syntax|invalid)"', output))
    # A link that is too large gives no Report.
    if b"limit" in codes or b"the limit of" in (folder / "errors").read_bytes():
        return "limit"
    return "error" if codes else "result" if output else "crash"


def run(caps: str, command: list[str | Path], folder: Path, helper: ProcessPoolExecutor) -> Run:
    with (folder / "output").open("wb") as output, (folder / "errors").open("wb") as errors:
        process = subprocess.Popen(["sh", "-c", f'{caps}; exec "$@"', "sh", *command], stdout=output, stderr=errors, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
    ending = "crash" if os.WIFSIGNALED(status) else helper.submit(ending_of, folder).result()
    return Run(ending, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MAXRSS_PER_MEBIBYTE)


def run_in_node(folder: Path, helper: ProcessPoolExecutor) -> Run:
    """Timed from the call to its Report, without Node's own start."""
    whole = run(NODE_CAPS, [*NODE, NODE_SCRIPT, PACKAGE.as_uri()], folder, helper)
    with (folder / "output").open("rb") as output:
        timed = re.match(rb'{"seconds":([^,]+)', output.read(64))
    return replace(whole, seconds=float(timed[1])) if timed else whole


def summary(runs: list[Run]) -> str:
    times = [run.seconds for run in runs if run.ending == "limit"]
    quick, most = sum(seconds <= 3 for seconds in times), max((run.mebibytes for run in runs), default=0)
    return f"{quick} of {len(times)} limits within 3 s, the last after {max(times, default=0):.1f} s; at most {most:.0f} MiB"


def main() -> None:
    def is_wanted(title: str) -> bool:
        return any(word in title for word in sys.argv[1:] or [""])

    wrong: list[str] = []
    rows: list[list[Run]] = []

    def show(title: str, runs: list[Run], endings: list[str]) -> None:
        print(f"| {title} | {runs[0]} | {runs[1] if runs[1:] else 'not measured'} |", flush=True)
        rows.append(runs)
        wrong.extend(title for run in runs if run.ending not in endings)

    # Large texts are handled in another process, since a child's peak memory counts from its parent's.
    with tempfile.TemporaryDirectory() as name, ProcessPoolExecutor(1) as helper:
        folder = Path(name)
        print("| Input | Native | Node |\n|---|---|---|")
        for title in filter(is_wanted, DUMPS):
            helper.submit(write_dump, title, folder).result()
            command = [RELEASE / "mutalab", "apply", "-p", "policies.yaml", "-r", "pods.yaml", "-o", "json"]
            show(title, [run(NATIVE_CAPS, command, folder, helper)], ["result"])
        for group, endings in GROUPS:
            for title in filter(is_wanted, group):
                suits_package = helper.submit(write_scenario, title, folder).result()
                runs = [run(NATIVE_CAPS, [RELEASE / "mutalab", "eval", "scenario", "-o", "json"], folder, helper)]
                if suits_package and PACKAGE.exists():
                    runs.append(run_in_node(folder, helper))
                show(title, runs, endings)
    print(f"| In all | {summary([runs[0] for runs in rows])} | {summary([run for runs in rows for run in runs[1:]])} |")
    if wrong:
        sys.exit(f"These ended in the wrong way: {'; '.join(dict.fromkeys(wrong))}")


if __name__ == "__main__":
    main()

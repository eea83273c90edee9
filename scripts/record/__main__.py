"""Generates Scenarios, and records a real cluster's answers to them as case files."""

import argparse
import signal
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import yaml

from .client import ApiError
from .cluster import Cluster
from .generate import generate
from .judge import Answer
from .manifests import Json, documents, dump
from .processes import Processes, ServerExited
from .recorder import Outcome, Recorder
from .scenario import Scenario, Unrecordable

NOTE_LENGTH = 900


def write_scenarios(arguments: argparse.Namespace) -> None:
    for name, scenario in generate(arguments.seed, arguments.count, arguments.series):
        (arguments.out / f"{name}.yaml").write_text(dump({"source": "generated", "scenario": scenario}))


def report_left_out(name: str, reason: Exception) -> None:
    print(f"left out {name}: {str(reason)[:300]}", flush=True)


def read_inputs(paths: list[Path]) -> dict[Path, Json]:
    inputs = {}
    for path in (file for given in paths for file in (sorted(given.glob("*.yaml")) if given.is_dir() else [given])):
        try:
            (case,) = documents(path.read_text())
            Scenario(case["scenario"]).check()
            inputs[path] = case
        except (Unrecordable, yaml.YAMLError) as reason:
            report_left_out(path.stem, reason)
    return inputs


def case_file(source: str, scenario: Scenario, answer: Answer, cluster: Cluster) -> str:
    # A tab or a trailing space would keep the note from being written as a block.
    note = "\n".join(line.rstrip() for line in answer.note.expandtabs(1)[:NOTE_LENGTH].splitlines())
    heading = {"source": source, "truth": cluster.truth, **({"note": note} if note else {})}
    return dump({**heading, "scenario": scenario.as_recorded(cluster.setup), "expect": answer.expect})


def write_cases(arguments: argparse.Namespace) -> None:
    inputs = read_inputs(arguments.inputs)
    scenarios = {path: Scenario(case["scenario"]) for path, case in inputs.items()}
    written = 0
    with ExitStack() as stack:
        processes = Processes(stack, Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mutalab-record-"))))
        cluster = Cluster(processes, list(scenarios.values()), arguments.stock, arguments.pods)
        recorder = Recorder(cluster, arguments.times)
        print(f"{len(scenarios)} Scenarios, {cluster.truth}", flush=True)
        for path, scenario in scenarios.items():
            outcomes: list[Outcome] = []
            try:
                outcomes = recorder.record(scenario)
            except (Unrecordable, ApiError, TimeoutError) as reason:
                processes.check()
                report_left_out(path.stem, reason)
            for index, (part, outcome) in enumerate(zip(scenario.split(), outcomes, strict=False)):
                name = path.stem + (f"--{index}" if len(outcomes) > 1 else "")
                if isinstance(outcome, Unrecordable):
                    report_left_out(name, outcome)
                else:
                    source = inputs[path].get("source", "written for this project")
                    (arguments.out / f"{name}.yaml").write_text(case_file(source, part, outcome, cluster))
                    written += 1
    print(f"{written} cases written to {arguments.out}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.record", description=__doc__)
    commands = parser.add_subparsers(required=True)
    generating = commands.add_parser("generate", help="write Scenarios")
    generating.add_argument("out", type=Path, help="the folder for the Scenarios")
    generating.add_argument("--seed", type=int, default=1)
    generating.add_argument("--count", type=int, default=100)
    series = generating.add_mutually_exclusive_group()
    for name, varied in [("stock", "what the installation decides"), ("pods", "workloads and validating admission")]:
        series.add_argument(f"--{name}", dest="series", action="store_const", const=name, help=f"vary {varied}")
    generating.set_defaults(command=write_scenarios, series="chain")
    running = commands.add_parser("run", help="record Scenarios")
    running.set_defaults(command=write_cases)
    running.add_argument("out", type=Path, help="the folder for the case files")
    running.add_argument("inputs", type=Path, nargs="+", help="files with a `scenario`, or folders of them")
    running.add_argument("--stock", action="store_true", help="keep the chart's permissions, and exceptions off")
    running.add_argument("--pods", action="store_true", help="record each workload's first Pod too")
    running.add_argument("--times", type=int, default=2, help="recordings that have to agree (default: 2)")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    # Exiting by an exception stops the servers.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        arguments.command(arguments)
    except ServerExited as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()

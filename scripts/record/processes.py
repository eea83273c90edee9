"""The servers, as children that listen on loopback and end with the recorder."""

import os
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

HOST = "127.0.0.1"


class ServerExited(Exception):
    """Nothing more can be recorded."""


class Processes:
    def __init__(self, stack: ExitStack, folder: Path) -> None:
        self.folder = folder
        self._stack = stack
        self._children: dict[Path, subprocess.Popen[bytes]] = {}

    def start(self, program: str, arguments: list[str], environment: dict[str, str] | None = None) -> None:
        """Runs the program whose path is in the variable `program`. It inherits no proxy and no credentials."""
        log = self.folder / f"{program}.log"
        with log.open("wb") as output:
            child = subprocess.Popen(
                [path_from(program), *arguments],
                stdout=output,
                stderr=output,
                env={"HOME": str(self.folder), **(environment or {})},
            )
        self._children[log] = child
        # The data is thrown away, so nothing has to be flushed.
        self._stack.callback(child.wait)
        self._stack.callback(child.kill)

    def check(self) -> None:
        for log, child in self._children.items():
            if child.poll() is not None:
                raise ServerExited(f"{log.stem} exited:\n{log.read_text(errors='replace')[-2000:]}")

    def wait_for(self, what: str, condition: Callable[[], object], seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            self.check()
            if time.monotonic() > deadline:
                raise TimeoutError(f"gave up waiting for {what}")
            time.sleep(0.15)


def path_from(variable: str) -> Path:
    if variable not in os.environ:
        raise SystemExit(f"error: {variable} is not set. See docs/recording.md.")
    return Path(os.environ[variable])


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind((HOST, 0))
        return int(listener.getsockname()[1])

"""Runs work that can crash or hang in a process of its own.

The work is a generator function. Its values reach the parent as they come, and the parent only ever polls.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from typing import IO, Any, TypeVar

from .errors import InputError

_T = TypeVar("_T")
_POLL_SECONDS = 0.005


class ChildError(Exception):
    """The child crashed, failed or ran out of time."""


def in_child(
    work: Callable[..., Iterator[_T]], *arguments: Any, time_limit: float, environment: dict[str, str] | None = None
) -> Generator[_T | None, None, None]:
    """Yield each value of `work(*arguments)`, and None while there is none yet. Closing this ends the child.

    The time limit is on the wait for each value.
    """
    # -P keeps the user's working folder off the child's import path.
    command = [sys.executable, "-P", "-m", __name__]
    messages: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
    with tempfile.TemporaryFile() as log:
        # In a group of its own, so that what it starts can be ended with it.
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, env=environment, start_new_session=True
        )
        relay = threading.Thread(target=_relay, args=(process, (work, arguments), messages), daemon=True)
        relay.start()
        deadline = time.monotonic() + time_limit
        try:
            while True:
                if messages.empty():
                    if time.monotonic() > deadline:
                        raise ChildError(f"stopped at the time limit of {time_limit:g} s")
                    yield None
                    continue
                kind, value = messages.get()
                if kind == "done":
                    return
                if kind == "error":
                    raise value
                if kind == "lost":
                    raise ChildError(_exit_message(process.wait(), log))
                yield value
                deadline = time.monotonic() + time_limit
        finally:
            _end_group(process.pid)
            relay.join()
            with suppress(OSError), process:  # Closes the pipes and collects the exit status.
                pass


def _end_group(leader: int) -> None:
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL) if os.name == "posix" else os.kill(leader, signal.SIGTERM)


def waited(values: Iterable[_T | None]) -> Iterator[_T]:
    for value in values:
        if value is None:
            time.sleep(_POLL_SECONDS)
        else:
            yield value


def outcome_of(steps: Generator[None, None, _T]) -> _T:
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return stop.value
        time.sleep(_POLL_SECONDS)


def _relay(process: subprocess.Popen[bytes], request: Any, messages: queue.SimpleQueue[tuple[str, Any]]) -> None:
    assert process.stdin and process.stdout
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        pickle.dump(request, process.stdin)
        process.stdin.flush()
        while True:
            messages.put(pickle.load(process.stdout))
    messages.put(("lost", None))


def _exit_message(status: int, log: IO[bytes]) -> str:
    log.seek(0)
    last_line = log.read().decode(errors="replace").strip().rpartition("\n")[2]
    how = f"was ended by {signal.Signals(-status).name}" if status < 0 else f"ended with status {status}"
    return f"the child process {how}" + (f": {last_line}" if last_line else "")


def _serve() -> None:
    # Whatever a library prints must not mix with the messages.
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(kind: str, value: Any) -> None:
        pickle.dump((kind, value), pipe)
        pipe.flush()

    def follow_parent() -> None:
        os.read(0, 1)  # Returns only when the parent is gone, even if it was killed.
        _end_group(os.getpid())

    work, arguments = pickle.load(sys.stdin.buffer)
    threading.Thread(target=follow_parent, daemon=True).start()
    try:
        for value in work(*arguments):
            send("value", value)
        send("done", None)
    except InputError as error:
        send("error", error)


if __name__ == "__main__":
    _serve()

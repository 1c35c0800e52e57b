"""The `gemmscope` command. Only the window and `shot` import Qt."""

import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from ..engine import InputError
from ..engine.plumbing.child import ChildError
from .commands.arguments import COMMANDS, main_parser, parser_for
from .commands.parsing import suggestion
from .commands.printing import warn

_GRACE_SECONDS = 5


class _Stopped(BaseException):
    """Its argument is the number of the signal that stopped the command."""


def main(arguments: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if arguments is None else arguments
    try:
        return _run_command(words[0], words[1:]) if words and words[0] in COMMANDS else _open_window(words)
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        return 0
    except (InputError, ChildError, OSError) as error:
        warn(error)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except _Stopped as stop:
        return 128 + stop.args[0]


def _run_command(name: str, words: Sequence[str]) -> int:
    options = parser_for(name).options(words)
    command, _ = COMMANDS[name]
    module = import_module(f".commands.{command.module}", __package__)  # Each command pays only for its own imports.
    with _unwinding_on_signals():
        return getattr(module, name)(options) or 0


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Stop as Ctrl+C does, removing temporary files and ending children. A signal that is ignored stays so."""
    is_possible = os.name == "posix" and threading.current_thread() is threading.main_thread()
    wanted = (signal.SIGTERM, signal.SIGHUP) if is_possible else ()
    numbers, received = [number for number in wanted if signal.getsignal(number) == signal.SIG_DFL], []

    def stop(number: int, _frame: object) -> None:
        if not received:  # `timeout` sends two, and the second must not interrupt the clean-up.
            received.append(number)
            signal.alarm(_GRACE_SECONDS)  # Qt swallows what is raised in its callbacks.
            raise _Stopped(number)

    for number in numbers:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.alarm(0)
            raise _Stopped(received[0])


def _open_window(words: Sequence[str]) -> int:
    absent = [word for word in words if not os.path.lexists(word)]
    if words and words[0] in absent and words[0].isalpha():
        hint = suggestion(words[0], COMMANDS) or "--help lists the commands"
        raise InputError(f"{words[0]} is neither a file nor a command; {hint}")
    if late := [word for word in absent if word in COMMANDS]:
        raise InputError(f"the command comes first: gemmscope {late[0]} ...")
    paths = main_parser().options(words).paths
    from .window.desktop import run_window

    return run_window(paths)


if __name__ == "__main__":
    sys.exit(main())

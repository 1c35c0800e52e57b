"""The `gemmscope` command. Only the window and `shot` import Qt."""

import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from ..engine import InputError
from ..engine.child import ChildError
from .arguments import parsers
from .commands.printing import printable


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser, subcommands = parsers()
    try:
        if not arguments or not (arguments[0] in subcommands or arguments[0].startswith("-")):
            if arguments and not Path(word := arguments[0]).exists() and word.isalpha():
                close = get_close_matches(word, subcommands, 1)
                hint = f"did you mean {close[0]}?" if close else "--help lists the commands"
                raise InputError(f"{word} is neither a file nor a command; {hint}")
            from .desktop import run_window

            return run_window([Path(argument) for argument in arguments])
        command = subcommands.get(arguments[0])
        options = command.parse_intermixed_args(arguments[1:]) if command else parser.parse_args(arguments)
        module, _, function = options.run.rpartition(".")  # Imported now, so that each command pays only for itself.
        return getattr(import_module(f".{module}", __package__), function)(options) or 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # The reader, such as `head`, has had enough.
        return 0
    except (InputError, ChildError, OSError) as error:
        print(f"gemmscope: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())

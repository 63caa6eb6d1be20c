"""The `xlsim` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module

from xlsim_st.cli.stdout import Stdout
from xlsim_st.errors import InputError

_COMMANDS = {
    "compare": "score one Chinese-Uyghur pair",
    "check": "score every pair of a file",
    "index": "store a searchable index of a file",
    "search": "find the nearest sentences in an index",
    "mine": "find translations in two unordered files",
    "align": "align two documents, sentence by sentence",
    "serve": "serve the review page, checks and search over HTTP",
    "train": "fine-tune a model on your own pairs",
    "export": "write a model folder",
}


def _parser(chosen: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="xlsim", description="Chinese-Uyghur sentence similarity.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in chosen:  # only the command being run pays for its imports
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 a strict check failed, 2 bad usage or input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    argv = sys.argv[1:] if argv is None else argv
    args = _parser(argv[:1]).parse_args(argv)
    try:
        with warnings.catch_warnings(), redirect_stdout(Stdout(sys.stdout)):
            warnings.showwarning = lambda message, *_, **__: print(
                f"xlsim: warning: {message}", file=sys.stderr
            )
            status = int(args.run(args) or 0)
            sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        print(f"xlsim: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("xlsim: interrupted", file=sys.stderr)
        return 130

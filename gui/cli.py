"""The command line: open the window, or list, compute and export without one."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from gui.spec.text import LANGUAGES, Language, explain
from model.errors import InputError
from model.files.system_errors import system_reason

# Each is the module gui/commands/NAME_command.py, loaded only when it is run.
COMMANDS = {
    "list": "the demos, with their settings, defaults and bounds",
    "compute": "print a demo's settings and readouts as JSON",
    "export": "write a demo's figure, or a whole lesson, to a file",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError("{reason} (see --help)", reason=message)


def run(arguments: Sequence[str]) -> int:
    language: Language = "en"
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe may not have Cyrillic or Greek
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        parser = _Parser("decision-lab", allow_abbrev=False)
        parser.add_argument("--lang", choices=LANGUAGES, help="the language of all text")
        name = _command_in(arguments)
        if name:
            command = import_module(f"gui.commands.{name}_command")
            parser.prog, parser.description = f"decision-lab {name}", COMMANDS[name]
            command.configure(parser)
            rest = list(arguments)
            rest.remove(name)
            options = parser.parse_args(rest)
            language = options.lang or language
            command.run(options)
            sys.stdout.flush()
            return 0
        _configure_window(parser)
        options = parser.parse_args(arguments)
        language = options.lang or language
        from gui.window.launch import launch  # noqa: PLC0415 - the commands never load Qt

        return launch(options.file, options.lang)
    except InputError as error:
        return _refuse(error, language)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        reason = system_reason(error)
        # One that names a file is not about standard output, and is a fault of the program.
        if error.filename or not (reason or isinstance(error, BrokenPipeError)):
            raise
        # What is still in the buffer would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _refuse(reason, language) if reason else 0  # `head`, say, has had enough


def _refuse(error: InputError, language: Language) -> int:
    print("decision-lab:", *explain(error).say(language).splitlines(), file=sys.stderr)
    return 2


def _command_in(arguments: Sequence[str]) -> str | None:
    first = next((word for word in arguments if word[:1] != "-" and word not in LANGUAGES), None)
    return first if first in COMMANDS else None


def _configure_window(parser: argparse.ArgumentParser) -> None:
    parser.description = "Statistical decision theory, live. With no command, opens the window."
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "commands (each has its own --help):\n" + "\n".join(
        f"  {name:<10}{purpose}" for name, purpose in COMMANDS.items()
    )
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a data table, a lesson, or `lecture`"
    )

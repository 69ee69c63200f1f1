"""Running a command so that every ending is one line and an exit status, never a traceback."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from speedstats.cli import output
from speedstats.cli.app import build
from speedstats.cli.helping import misuse
from speedstats.errors import SpeedstatsError, UsageError, file_error
from speedstats.language import _
from speedstats.quiet import quiet_libraries


def main(args: Sequence[str] | None = None) -> NoReturn:
    # Nothing here multiplies large matrices, and starting a thread per core slows NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console's code page lacks most names
    quiet_libraries()
    gc.set_threshold(50_000)  # a command makes millions of small objects and hardly any cycles
    status = run(sys.argv[1:] if args is None else args)
    gc.freeze()  # or Python would search them all once more on its way out
    sys.exit(status)


def run(args: Sequence[str]) -> int:
    """Run a command line and give its exit status."""
    app = build(only=args[0] if args else None)
    try:
        # Wildcards are ours to expand: the parser would also expand option values and brackets.
        status = app(list(args), prog_name="speedstats", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except SpeedstatsError as error:
        output.error(error)
        return 2 if isinstance(error, UsageError) else 1
    except typer.TyperException as error:
        output.error(misuse(error))
        return 2
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:  # Windows gives EINVAL
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            output.error(file_error(error, error.filename))
        return 1
    except MemoryError:
        output.error(_("there is not enough memory; close other programs, or give smaller files"))
        return 1
    except Exception as error:
        if os.environ.get("SPEEDSTATS_DEBUG"):
            raise
        text = _("speedstats has a fault ({fault}); set SPEEDSTATS_DEBUG=1 to see more, and tell us about it")
        output.error(text.format(fault=repr(error)))
        return 1
    return status if isinstance(status, int) else 0

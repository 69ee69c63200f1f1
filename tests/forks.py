"""Real processes that start at once, as each is a fork of one that has loaded speedstats already.

A new Python takes a second or two to load the app. Forking is safe only on Linux.
"""

import multiprocessing.util
import os
import sys

CAN_FORK = sys.platform == "linux"
_LOADED = ["speedstats.cli", "speedstats.web.site", "speedstats.web.starting", "loky", "pandas"]


def fork_context():
    multiprocessing.util.get_temp_dir()  # for its socket, before a test moves the temporary folder
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LOADED)
    return context


def with_environment(env, work, *args):
    """A fork begins with the variables of whichever test was the first."""
    os.environ.clear()
    os.environ.update(env)
    work(*args)


def command(args, folder):
    """Runs a command line, with its output in the files `out` and `err`."""
    from speedstats.cli import main

    for stream, name in ((sys.stdout, "out"), (sys.stderr, "err")):
        with (folder / name).open("ab") as file:
            os.dup2(file.fileno(), stream.fileno())
    main(args)

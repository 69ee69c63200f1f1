"""The `speedstats` command: arguments in, text out.

Each command imports what it needs when it runs, so that no command pays for another's libraries.
"""

from speedstats.cli.entry import main

__all__ = ["main"]

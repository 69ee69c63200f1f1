"""From what a user typed to a path."""

import os


def typed_path(typed: str | os.PathLike[str]) -> str:
    """The path with `~` expanded. It stays text: a Path mangles a link's slashes, and raises on `~a.csv`."""
    path = os.path.expanduser(typed)  # noqa: PTH111
    # PowerShell hands over 'D:\My games\' as D:\My games"
    if path.endswith('"') and not os.path.lexists(path):
        path = path[:-1]
        return path + "\\" if path.endswith(":") else path
    return path

"""A Windows shortcut, written by the shell's own IShellLinkW.

The usual way, WScript.Shell, spoils every letter of a path that the system's code page lacks.
"""

import ctypes
import sys
from pathlib import Path
from uuid import UUID

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK_W = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_THIS_PROCESS = 1
# Each method's place in its interface.
_QUERY_INTERFACE, _RELEASE, _SAVE, _SET_WORKING_DIRECTORY, _SET_ARGUMENTS, _SET_PATH = 0, 2, 6, 9, 11, 20

if sys.platform == "win32":

    def write_link(path: Path, target: str, arguments: str) -> None:
        """A failure is an OSError."""
        link, file = ctypes.c_void_p(), ctypes.c_void_p()
        ctypes.oledll.ole32.CoInitialize(None)
        try:
            ctypes.oledll.ole32.CoCreateInstance(
                _SHELL_LINK, None, _IN_THIS_PROCESS, _I_SHELL_LINK_W, ctypes.byref(link)
            )
            _call(link, _SET_PATH, target)
            _call(link, _SET_ARGUMENTS, arguments)
            _call(link, _SET_WORKING_DIRECTORY, str(Path(target).parent))
            _call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, ctypes.byref(file))
            _call(file, _SAVE, str(path), None)
        finally:
            for interface in filter(None, (file, link)):
                _call(interface, _RELEASE)
            ctypes.windll.ole32.CoUninitialize()

    def _call(interface: ctypes.c_void_p, place: int, *pointers: object) -> None:
        prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * len(pointers))
        prototype(place, f"method {place}")(interface, *pointers)

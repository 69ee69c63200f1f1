import json
import subprocess
import sys

import pytest

# Prints an error, then notes the console's mode and what stands on its screen.
SCRIPT = """
import ctypes, json, msvcrt, pathlib, sys
import colorama.ansitowin32
from speedstats.cli import run

if sys.argv[1] == "old":
    colorama.ansitowin32.enable_vt_processing = lambda _: False
status = run(["analyze", "nothing.avf"])
with open("CONOUT$", "wb", buffering=0) as console:
    handle, kernel = ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno())), ctypes.windll.kernel32
    screen, count, mode = ctypes.create_unicode_buffer(400), ctypes.c_ulong(), ctypes.c_ulong()
    kernel.ReadConsoleOutputCharacterW(handle, screen, 399, 0, ctypes.byref(count))
    kernel.GetConsoleMode(handle, ctypes.byref(mode))
pathlib.Path("seen.json").write_text(json.dumps([status, screen.value, bool(mode.value & 4)]))
"""


@pytest.mark.parametrize("console", ["old", "new"])
def test_colour_codes_go_only_to_a_console_that_takes_them(desk, console):
    command = [sys.executable, "-c", SCRIPT, console]
    subprocess.run(command, creationflags=subprocess.CREATE_NO_WINDOW, timeout=300, check=True)
    status, screen, takes_codes = json.loads((desk / "seen.json").read_text(encoding="ascii"))
    assert status == 1 and "nothing.avf" in screen
    assert takes_codes if console == "new" else "\x1b" not in screen

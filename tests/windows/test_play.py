import json
import socket
import struct
import subprocess
import sys
import time
from urllib.parse import urlsplit

import speedstats as ss
from tests.playing.test_server import UPGRADE, click, status, talk

BOARD = {"op": "new", "board": "text", "text": json.dumps({"board": ["*.*", "...", "*.*"], "events": []})}
SAFE = [(1, 1), (1, 0), (0, 1), (2, 1), (1, 2)]


def close_a_tab(url):
    """A browser resets its connections, where a polite client would end them."""
    address = urlsplit(url)
    headers = "".join(f"{key}: {value}\r\n" for key, value in {"Host": address.netloc, **UPGRADE}.items())
    with socket.create_connection((address.hostname, address.port), timeout=30) as tab:
        tab.sendall(f"GET /play/ws?{address.query} HTTP/1.1\r\n{headers}\r\n".encode())
        assert tab.recv(4096).startswith(b"HTTP/1.1 101")
        tab.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH", 1, 0))


def test_a_game_is_played_and_stored_and_a_closed_tab_prints_no_traceback(desk):
    command = [sys.executable, "-m", "speedstats", "play", "--no-browser"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as server:
        try:
            server.url = server.stdout.readline().decode().strip()
            assert server.url.startswith("http://127.0.0.1:"), server.communicate(timeout=30)[1]
            assert status(server, f"/?{urlsplit(server.url).query}") == 303
            close_a_tab(server.url)
            clicks = [click(500 * number, *cell) for number, cell in enumerate(SAFE)]
            assert talk(server, BOARD, *clicks, until="end")[0][-1]["figures"]["time_s"] == 2
            deadline = time.monotonic() + 90
            while not len(ss.Library()) and time.monotonic() < deadline:
                time.sleep(0.2)
        finally:
            server.kill()  # Wine cannot send Ctrl-Break
        assert b"Traceback" not in server.communicate(timeout=30)[1]
    assert list(ss.Library().runs().result) == ["won"]

"""Waiting for a state, as a test must after anything that goes on beside it."""

import time

PATIENCE_S = 60
"""Only a failing test waits this long. A busy machine can take ten times as long as an idle one."""


def soon(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def follow(page, selector):
    """Click, and wait for the next page and its scripts. Or the next step might still find this page."""
    with page.expect_navigation():
        page.click(selector)

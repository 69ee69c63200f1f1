"""Driving a page's board with real mouse events."""

import json

import msgspec
from playwright.sync_api import expect

import speedstats as ss
from speedstats.playing.messages import Reply
from speedstats.replay.text import headline, lines
from speedstats.ui.numbers import seconds


class Player:
    def __init__(self, page, url, state="ready"):
        self.page, self.mouse, self.received = page, page.mouse, []
        page.on("websocket", lambda ws: ws.on("framereceived", lambda m: self.received.append(json.loads(m))))
        page.goto(url)
        self.reaches(state)

    def reaches(self, state):
        self.page.wait_for_selector(f"body[data-state={state}]")
        msgspec.convert(self.received, list[Reply])  # what the server really sends has its type

    def restart(self, key="F2"):
        self.page.keyboard.press(key)
        self.reaches("ready")

    def at(self, x, y):
        left, top, size = self.page.evaluate(
            "() => { const box = play.board.canvas.getBoundingClientRect();"
            " return [box.left, box.top, play.board.size] }"
        )
        self.mouse.move(left + (x + 0.5) * size, top + (y + 0.5) * size)

    def do(self, x, y, buttons="+left -left"):
        self.at(x, y)
        for step in buttons.split():
            (self.mouse.down if step[0] == "+" else self.mouse.up)(button=step[1:])

    def sees(self, rows):
        self.page.wait_for_function("rows => `${play.board.rows()}` === `${rows}`", arg=rows)

    def pressed(self):
        return self.page.evaluate("play.board.pressed.size")

    def stored(self, library):
        """The stored run, analysed afresh, after checking that the page showed its figures."""
        expect(self.page.locator("#stored")).to_contain_text("Saved as")
        game = ss.analyze(library.read(self.page.inner_text("#stored").split()[-1]))
        self.reaches(game.result)
        sent = [message for message in self.received if message["op"] == "end"][-1]
        assert sent["figures"] == json.loads(json.dumps(game.to_dict()))
        assert self.page.inner_text("#headline") == headline(game.figures())
        assert self.page.inner_text("#clock") == seconds(game.time_s)
        shown = [f"{figure} {details}".strip() for _, figure, details in lines(game.figures())]
        assert self.page.locator("#summary dd").all_text_contents() == shown
        return game

"""What `ss.analyze`, `ss.review` and `ss.compare` give: the results of `analysis`, with their words."""

from typing import Any

from speedstats.analysis.comparison import Comparison
from speedstats.analysis.figures import Analysis, Played
from speedstats.analysis.judging import judge
from speedstats.analysis.review import Loss, Review
from speedstats.language import ENGLISH, speaking
from speedstats.replay import review_text, text
from speedstats.ui.blocks import Lead, Text


class WordedAnalysis(Analysis):
    """What one run shows. Its attributes are the keys that `speedstats metrics` explains."""

    def __repr__(self) -> str:
        return f"<Analysis: {text.headline(self.figures())}>"

    def _repr_html_(self) -> str:
        from speedstats.ui.html import drawn

        f = self.figures()
        answer = [Lead(text.headline(f)), Text([text.byline(f)]), *text.describe(f, self.warnings)]
        return f"<div>{drawn(answer, level=4)}{self.replay.game._repr_svg_()}</div>"


class WordedLoss(Loss):
    @property
    def sentence(self) -> str:
        return review_text.loss(self)


class WordedReview(Review):
    """A `Review` whose loss has a sentence."""

    @property
    def loss(self) -> WordedLoss | None:
        """What killed the run, if it was lost."""
        lost = super().loss
        return WordedLoss(lost.cause, lost.move, lost.beside) if lost else None

    def to_dict(self) -> dict[str, Any]:
        found = super().to_dict()
        if lost := self.loss:
            with speaking(ENGLISH):
                found["loss"]["sentence"] = lost.sentence
        return found


def analyze(source: Played) -> WordedAnalysis:
    """Replay a run, given as a path, bytes or a `Run`, and measure it."""
    return WordedAnalysis.of(source)


def review(source: Played) -> WordedReview:
    """Judge every move of a run from exact mine probabilities."""
    game = analyze(source)
    return WordedReview(game, list(judge(game.replay)))


def compare(a: Played, b: Played) -> Comparison:
    """Compare two runs, on the same board or not."""
    return Comparison(analyze(a), analyze(b))

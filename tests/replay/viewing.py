"""What the viewer's page hands to its script."""

import json
import re

import speedstats as ss


def viewer_data(game, ghost=None):
    page = ss.viewer(game, ghost, clicks=False).html
    return json.loads(re.search(r'id="data">(.*?)</script>', page, re.DOTALL)[1])


def marks(game):
    return {kind["key"]: kind["marks"] for kind in viewer_data(game)["kinds"]}

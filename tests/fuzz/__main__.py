"""The long run: `python -m tests.fuzz COUNT [SEED [KIND...]]`. It exits with 1 if anything is found."""

import random
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path

from tests.fuzz.mutations import mutated
from tests.fuzz.seeds import seeds
from tests.fuzz.targets import TARGETS, is_used

SLOW_S = 5


def main(count, seed="0", *kinds):
    warnings.simplefilter("error")
    folder, kinds = Path(tempfile.mkdtemp(prefix="speedstats-fuzz-")), kinds or list(TARGETS)
    outcomes, findings = Counter(), set()
    for number in range(int(count)):
        kind, dice = kinds[number % len(kinds)], random.Random(f"{seed} {number}")
        data, start, fault = mutated(dice.choice(seeds(kind)), dice), time.monotonic(), None
        try:
            outcomes[kind, "used" if is_used(kind, data) else "refused"] += 1
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = [frame for frame in frames if "site-packages" not in frame.filename][-1]
            fault = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}", str(error)[:150]
        if not fault and (took := time.monotonic() - start) > SLOW_S:
            fault = f"slow {kind} {number}", f"{took:.1f} s"
        if fault and fault[0] not in findings:
            findings.add(fault[0])
            (file := folder / f"{kind}-{number}").write_bytes(data)
            print(*fault, file, sep=": ", flush=True)
    for kind in kinds:
        print(f"{kind}: {outcomes[kind, 'used']:,} used, {outcomes[kind, 'refused']:,} refused")
    return bool(findings)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""The long run: `python -m tests.fuzz COUNT [SEED [KIND...]]`. It exits with 1 if anything is found."""

import faulthandler
import random
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path

from tests.fuzz.app import sandboxed
from tests.fuzz.targets import IN_A_LIBRARY, PARSERS, damaged, is_used

SLOW_S = 5
"""Of the processor's time, which a busy machine does not stretch."""
HUNG_S = 300
# A try in a library takes far longer, so those kinds get fewer turns.
_TURNS = [*PARSERS] * 50 + [*IN_A_LIBRARY] + ["requests"] * 10


def _fault(error):
    frames = traceback.extract_tb(error.__traceback__)
    last = [frame for frame in frames if "site-packages" not in frame.filename] or frames
    return f"{type(error).__name__} at {Path(last[-1].filename).name}:{last[-1].lineno}", str(error)[:150]


def main(count, seed="0", *kinds):
    warnings.simplefilter("error")
    warnings.filterwarnings("ignore", module="aiohttp.multipart")  # of a header that the app then refuses
    faulthandler.enable()
    folder, kinds = Path(tempfile.mkdtemp(prefix="speedstats-found-")), kinds or _TURNS
    print(f"After a crash or a hang, its input is {folder / 'latest'}", flush=True)
    outcomes, findings = Counter(), set()
    with sandboxed():
        for number in range(int(count)):
            kind, fault = kinds[number % len(kinds)], None
            (folder / "latest").write_bytes(data := damaged(kind, random.Random(f"{seed} {number}")))
            faulthandler.dump_traceback_later(HUNG_S, exit=True)
            start = time.process_time()
            try:
                outcomes[kind, "used" if is_used(kind, data) else "refused"] += 1
            except Exception as error:
                outcomes[kind, "faults"] += 1
                fault = _fault(error)
            if not fault and (took := time.process_time() - start) > SLOW_S:
                fault = f"slow {kind} {number}", f"{took:.1f} s"
            if fault and fault[0] not in findings:
                findings.add(fault[0])
                print(*fault, (folder / "latest").rename(folder / f"{kind}-{number}"), sep=": ", flush=True)
    faulthandler.cancel_dump_traceback_later()
    for kind in dict.fromkeys(kinds):
        print(
            f"{kind}:", ", ".join(f"{outcomes[kind, end]:,} {end}" for end in ("used", "refused", "faults"))
        )
    return bool(findings)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

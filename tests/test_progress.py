"""Slow loops show their progress, and quick ones print nothing."""

import os
import subprocess
import sys

SCRIPT = """
import itertools, sys
import numpy as np, tqdm
from pcabook import missing, selection

X = np.random.default_rng(0).normal(size=(20, 4))
for step in 0, 5:  # Each look at the clock takes this many seconds.
    tqdm.std.time = itertools.count(0, step).__next__
    selection.parallel_analysis(X), selection.cross_validate(X), selection.bootstrap(X)
    missing.impute(np.where(X > 1, np.nan, X), 1)
    print("done", file=sys.stderr)
"""


def printed(**settings):
    env = {k: v for k, v in os.environ.items() if k != "TQDM_DISABLE"} | settings
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], env=env, capture_output=True, text=True
    )
    assert done.stdout == ""
    quick, slow, _ = done.stderr.split("done\n")
    return quick, slow


def test_only_a_slow_loop_counts_on_stderr():
    quick, slow = printed()
    assert quick == ""
    for label in "Shuffling", "Cross-validating", "Resampling", "Filling gaps":
        assert label in slow


def test_the_bars_can_be_switched_off():
    assert printed(TQDM_DISABLE="1") == ("", "")

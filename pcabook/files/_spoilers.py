"""Numbers that would spoil a PCA: identifiers, codes for a gap, totals and means."""

import re

import numpy as np
import pandas as pd
from scipy.optimize import nnls

from pcabook.files._cells import YEARS, Array

ID_NAME = r"(?i:(^|[\W_])(id|fips(no)?|zip|(zip|post)code)([\W_]|$))|[a-z]I[dD]$"
NEVER_MEASURED = r"(?i)date|datum|timestamp|unnamed: 0|location(lat|long)itude"
GROUP_NAME = r"(?i)year|month|day|class|label|group|target|batch|sex|gender|subject"
SERIAL_NAME = r"""(?ix) \# | index | row | rank | n[or]\.? | num(ber|[eé]ro) | .*nummer
    | (.*[\W_])?(code|key|num) | (?-i:.*[a-z](Code|Key)) | .*idnum | case | obs
    | sample | patient | participant | respondent | gene | progress | finished
    | duration\ \(in\ seconds\)"""
NINES = [99.9, 99.99, 999.9, 999.99, 9999.9, *(10**n - 1 for n in range(1, 10))]
GAP_CODES = [*NINES, 77, 88, 97, 98, 777, 888, 998]


def role(name: str, cells: Array) -> str:
    """Return "code" if name and values both suggest one, and "doubt" if one does."""
    cells = cells[cells["kind"] == "number"]
    values = np.fmin(cells["."], cells[","])
    padded = any(re.match(r"0\d", text) for text in cells["text"][:50])
    whole, steps = padded or not any(values % 1 > 0), np.diff(values)
    even = len(steps) > 4 and steps[0] and np.allclose(steps, steps[0], atol=0)
    named = re.fullmatch(NEVER_MEASURED, name) or whole and re.search(ID_NAME, name)
    if named or even and values[0] in (0, 1) and steps[0] == 1:  # Or counts the rows.
        return "code"
    years, few = set(values) <= YEARS, len(set(values)) <= min(31, len(values) / 2)
    if whole and re.fullmatch(GROUP_NAME, name):
        return "code" if even or padded or years or few else "doubt"
    by_name = whole and re.fullmatch(SERIAL_NAME, name)
    by_values = even or padded or years and len(values) > 20 and steps.any()
    return ["measurement", "doubt", "code"][bool(by_name) + bool(by_values)]


def gap_codes(values: Array, kept: Array) -> list[float]:
    """Return the values such as -999 that lie far from the rest of their columns."""
    lowest, shared = np.unique(np.nanmin(values, axis=0), return_counts=True)
    floors = lowest[(shared > 1) & (lowest < -50)]
    coded = np.isin(values, [*GAP_CODES, *np.negative(GAP_CODES), -1, *floors])
    rest = np.where(coded, np.nan, values)
    low, high = np.fmin.reduce(rest), np.fmax.reduce(rest)
    reach = (high - low) * max(1, 30 / len(values))  # Few rows understate the range.
    found = []
    for code in np.setdiff1d(values[coded], kept):
        uses = np.sum(values == code, axis=0)
        far = np.maximum(low - code, code - high) >= reach.clip(4)
        far |= (code < 0) & (low >= (0 if code <= -99 else 1))
        if code == 9:  # A code on a scale of answers, but a lone 9 may well be a count.
            far = (far | (high <= 7) & (len(values) >= 30)) & (uses.sum() > 2)
        if uses[far & (high > low)].sum() > 0.6 * uses.sum():
            found.append(code)
    return found


def named_summaries(labels: list[str]) -> pd.Series:
    """Mark rows such as "Total". "SD" and "Max" count only below a "Mean"."""
    names = pd.Series(labels, dtype=str).str.lower().str.rstrip(":")
    means = names.isin(["mean", "average", "median"])
    spreads = names.isin(["sd", "std", "stdev", "min", "max"]) & means.cummax()
    return means | spreads | names.str.fullmatch("(?:grand |sub-?)?totals?|sum")


def suspect(labels: list[str]) -> Array:
    """Mark a lone "World" or "LOD", and a nameless first row: it may be a heading."""
    names = pd.Series(labels, dtype=str)
    odd = names.str.fullmatch("(?i)world|overall|detection limits?|lo[dq]")
    odd |= (names.index == 0) & (names == "")
    return np.asarray(odd & ~names.duplicated(keep=False))


def summaries(table: Array, rows: Array, columns: Array) -> Array:
    """Mark the rows in use that are the total or the mean of others, by arithmetic."""
    values = table[:, columns][:, :: columns.sum() // 40 + 1]  # Forty are enough.
    filled, every = np.nan_to_num(values), np.flatnonzero(rows)
    largest = every[np.argsort(-abs(filled[every]).sum(axis=1))]
    grand = {*largest[:8], *every[:4], *every[-4:]}  # These may have over 200 parts.
    found = np.zeros(len(rows), bool)
    for order in every, every[::-1]:
        for i in order[np.isin(order, [*grand, *largest[:400]])]:
            # The parts come just before a total, or all round the largest one.
            before, after = np.split(order, np.flatnonzero(order == i))
            run = np.r_[after[1:], before] if i == largest[0] else before
            run = run[~found[run]][::-1][: None if i in grand else 200]
            found[i] |= len(run) > 1 and _sums_up(values[i], values[run], len(every))
            if 1 < len(run) < values.shape[1]:  # Least squares finds scattered parts.
                run = run[np.argsort(-nnls(filled[run].T, filled[i])[0])]
                found[i] |= _sums_up(values[i], values[run], len(every))
    return found


def _sums_up(row: Array, parts: Array, n: int) -> bool:
    """Whether one of n rows is the total or mean of the first parts, beyond chance."""
    unit = 1e-9 * abs(row)  # The last decimal place of each number.
    for places in range(9, -1, -1):
        unit[row.round(places) == row] = 10.0**-places
    sums, counts = np.nancumsum(parts, axis=0), np.isfinite(parts).cumsum(axis=0)
    for divisor, share in (1, 0.6), (counts.clip(1), 0.9):  # A total may skip rates.
        miss = abs(sums / divisor - row) / unit
        agree = miss <= 0.5 + 0.7 * np.sqrt(counts) / divisor  # What rounding can do.
        k = len(parts) - agree.sum(axis=1)[::-1].argmax()
        tested = agree[k - 1] & (counts[k - 1] > 1)
        if tested.any() and agree[k - 1].sum() >= share * np.isfinite(row).sum():
            tries = 1 if k + 3 > n else n * len(parts)
            error = unit * np.maximum(2 * miss[k - 1], 1)
            if _odds(row[tested], parts[:k, tested], error[tested]) > 1000 * tries:
                return True
    return False


def _odds(row: Array, parts: Array, error: Array) -> float:
    """How much closer a sum with this error comes to the row than any part does."""
    like = min(np.nan_to_num(parts), key=lambda part: abs(part - row).sum())
    # Rows often differ mainly in size, so size counts once, and then only shape does.
    scaled = like * (like @ row) / (like @ like or 1)
    size, shape = abs(like - row) / error, abs(scaled - row) / error
    odds = np.r_[size.max(), np.minimum(size, shape)]
    return float(odds.clip(1, 1000).prod())

"""Read a table as people save it. Chapter 15 shows how, on a file of your own."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pcabook.files._cells import Array, as_cells, count, find_table, listed, read_rows
from pcabook.files._spoilers import gap_codes, named_summaries, role, summaries, suspect

__all__ = ["FileTable", "listed", "read_table"]
ASKED = YOURS, NAMES = "your choice", "the names of the rows"  # These overrule keep.
TEXT, CODE, SUMMARY = "mostly text", "an identifier or a code", "a total or summary"
DOUBT = "Are {} measurements? If so, list them in keep. If not, in leave_out_{}s."
UNEVEN = "Lines with too few or too many cells: {}. Mend them, or use leave_out_{}s."
TWOFOLD = 'Has {} decimals or thousands? Set decimal="." or decimal="," to settle it.'
STRAY = "Mend those cells, or set na_values, leave_out_columns or leave_out_rows."
FAR = "Suspect value(s) {0}: set na_values=[{0}] if a code for gaps, or keep=[{0}]."


class FileTable(NamedTuple):
    """What `read_table` found.

    ``measurements`` holds the floats to analyse, and ``descriptions`` the same rows'
    other columns. ``notes`` gives each decision in words, ``row_numbers`` each row's
    place in the file from 1, and ``decimal`` the file's decimal mark.
    """

    measurements: pd.DataFrame
    descriptions: pd.DataFrame
    notes: list[str]
    row_numbers: pd.Series
    decimal: str


def read_table(
    path: str | Path,
    *,
    transpose: bool = False,
    na_values: Iterable[str | float] = (),
    decimal: str | None = None,
    thousands: str | None = None,
    columns: Iterable[str | int] | None = None,
    leave_out_columns: Iterable[str | int] = (),
    leave_out_rows: Iterable[str | int] = (),
    keep: Iterable[str | float] = (),
    label: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    sep: str | None = None,
) -> FileTable:
    """Read a text file or a workbook of up to 4 million cells. Most need only a path.

    Text, identifiers, totals, means and constant columns are set aside, unless they are
    in ``keep``. Gaps become NaN. One ValueError lists all that is in doubt, each with
    the setting that settles it. Chapter 15 explains the settings.
    """
    file = Path(path).expanduser()
    lines, how = read_rows(file, sheet, sep)
    notes, problems = [f"Read {file.name}: {how}."], list[str]()
    table, uneven = find_table(lines, header, transpose, notes)
    cells, kept, codes = table[1:], _setting(keep), _setting(na_values)
    cells["kind"][pd.DataFrame(cells["text"]).isin(codes["text"])] = "gap"

    cols = _Choice("column", table["text"][0], kept, problems)
    cols.leave_out(cols.find(leave_out_columns), YOURS)
    cols.leave_out(cols.find(label), NAMES)
    _choose_columns(cols, cells, columns)
    rows = _Choice("row", _row_labels(cols, cells), kept, problems)
    rows.leave_out(rows.find(leave_out_rows), YOURS)
    rows.leave_out(named_summaries(rows.labels), SUMMARY)
    (cols if transpose else rows).query(uneven, UNEVEN)

    part = cells[rows.used][:, cols.used]
    mark = decimal or {".": ",", ",": "."}.get(thousands or "")
    mark = mark or _decimal_mark(part, cells, how.endswith("','"), problems)
    notes.append(_check_cells(part, mark, rows, cols))
    gap = np.isin(cells[mark], [codes["."], codes[","]]) | (cells["kind"] == "gap")
    values = pd.DataFrame(cells[mark], rows.names, cols.names).mask(gap)
    used = values[rows.used]
    cols.leave_out(2 * used.count() < len(used), "mostly empty")
    cols.leave_out(used.max() == used.min(), "constant")
    if min(len(used), cols.used.sum()) < 2:
        problems += ["It needs 2 rows and 2 columns of numbers.", *cols.notes()]
    elif far := gap_codes(used.to_numpy()[:, cols.used], kept["."]):
        problems.append(FAR.format(",".join(f"{code:.15g}" for code in far)))
    if not problems:
        for these, others, grid in (rows, cols, values), (cols, rows, values.T):
            # A total may or may not include what you left out.
            for parts in these.used | (these.reasons == YOURS), these.used:
                these.leave_out(summaries(grid.to_numpy(), parts, others.used), SUMMARY)
    rows.query(suspect(rows.labels), DOUBT)
    if problems:
        raise ValueError("\n- ".join([f"Cannot read {file.name}:", *problems]))
    notes += rows.notes() + cols.notes()

    # The other columns describe the rows. Codes stay text, and row names are no news.
    text = pd.DataFrame(cells["text"], rows.names, cols.names).loc[:, ~cols.used]
    rest = text.mask(gap[:, ~cols.used]).loc[:, text.ne(rows.names, axis=0).any()]
    numeric = (values.notna() | gap).all() & ~np.isin(cols.reasons, [CODE, NAMES])
    rest = rest.apply(lambda c: values[c.name] if numeric[c.name] else c)[rows.used]
    places = pd.Series(range(1, len(cells) + 1), rows.names)[rows.used]
    return FileTable(values.loc[rows.used, cols.used], rest, notes, places, mark)


def _setting(items: Any) -> Array:
    """Read a setting's items as cells, so that -999 matches "-999,00"."""
    items = [items] if np.isscalar(items) else items
    return as_cells([[] if items is None else list(items)]).ravel()


class _Choice:
    """The names of the rows or of the columns, and the reason if one is left out."""

    def __init__(self, noun: str, labels: Any, kept: Array, problems: list[str]):
        self.noun, self.labels, self.problems = noun, labels, problems
        given = pd.Series(labels, dtype=str)
        places = noun + " " + (given.index + 1).astype(str)
        unique = given.mask(given.duplicated(keep=False), given + " (" + places + ")")
        self.names = pd.Index(unique.mask(given == "", places))
        self.kept = self.names.isin(kept["text"])
        self.used = np.ones(len(labels), bool)
        self.reasons = np.full(len(labels), "", object)

    def find(self, setting: Any) -> Array:
        """Mark the names in a setting. A number is a place if no name is a number."""
        names, marked = self.names, np.zeros_like(self.used)
        for name in _setting(setting)["text"]:
            hit = names == name if name in names else names.str.lower() == name.lower()
            if name.isdecimal() and not names.str.isdecimal().any():
                hit = np.arange(len(names)) + 1 == int(name)
            if hit.sum() != 1:
                self.problems.append(f"Choose from {listed(names, 30)}, not {name!r}.")
            marked |= hit
        return marked

    def leave_out(self, marked: Any, reason: str) -> None:
        marked = self.used & np.asarray(marked) & (~self.kept | (reason in ASKED))
        self.reasons[marked], self.used[marked] = reason, False

    def query(self, marked: Array, message: str) -> None:
        if len(names := self.names[marked & self.used & ~self.kept]):
            self.problems.append(message.format(listed(names, 30), self.noun))

    def notes(self) -> list[str]:
        group = {r: self.names[self.reasons == r] for r in pd.unique(self.reasons) if r}
        return [f"Set aside {self.noun}(s) {listed(group[r], 30)}: {r}." for r in group]


def _choose_columns(cols: _Choice, cells: Array, columns: Any) -> None:
    """Set aside text and codes, and all but ``columns`` if they are given."""
    cols.kept |= cols.find(columns)
    cols.leave_out(count(cells.T, "word") > count(cells.T, "number"), TEXT)
    roles = np.array(list(map(role, cols.labels, cells.T)), object)
    if not cols.labels[0] and all(cols.labels[1:]):
        roles[0] = "code"  # R and pandas write no name above their row names.
    cols.leave_out(roles == "code", CODE)
    cols.leave_out(~cols.kept & (columns is not None), YOURS)
    cols.query(roles == "doubt", DOUBT)


def _row_labels(cols: _Choice, cells: Array) -> Any:
    """The column ``label``, or the most varied with short text or identifiers."""
    private = cols.names.str.contains("(?i)address|e-?mail")  # Reports get passed on.
    options = np.flatnonzero(np.isin(cols.reasons, [TEXT, CODE]) & ~private)
    brief = [j for j in options if np.mean([*map(len, cells["text"][:, j])]) < 100]
    variety = {j: len(set(cells["text"][:, j])) for j in brief}
    varied = [j for j in brief if variety[j] > min(8, len(cells) / 2)]  # Not groups.
    varied.sort(key=lambda j: (-variety[j], cols.reasons[j] == CODE))
    chosen = [*np.flatnonzero(cols.reasons == NAMES), *varied][:1]
    cols.reasons[chosen] = NAMES
    return cells["text"][:, chosen[0]] if chosen else [""] * len(cells)


def _decimal_mark(cells: Array, whole: Array, commas: bool, problems: list[str]) -> str:
    """Follow the numbers that only one mark can explain, such as 0.25 or 3,5."""
    point, comma = np.isfinite(cells["."]), np.isfinite(cells[","])
    lead = point.sum() - comma.sum()
    twofold = cells["text"][point & comma & (cells["."] != cells[","])]
    # Between commas, trust "1,250", and 1.250 if every number has three decimals.
    trusted = commas and np.sum(cells["."] < cells[","]) in (0, point.sum())
    if len(twofold) and not lead and not trusted:
        problems.append(TWOFOLD.format(twofold[0]))
    if not lead and not len(twofold):  # Only integers: let the other columns decide.
        lead = np.isfinite(whole["."]).sum() - np.isfinite(whole[","]).sum()
    return "," if lead < 0 else "."


def _check_cells(cells: Array, mark: str, rows: _Choice, cols: _Choice) -> str:
    """Refuse each cell that is no number or lacks its column's sign. Return a note."""
    if mark not in (".", ","):
        raise ValueError(f'decimal is "." or ",", not {mark!r}.')
    gap, odd = cells["kind"] == "gap", ~np.isfinite(cells[mark])
    for j in np.flatnonzero((cells["sign"] != "").any(axis=0)):
        signs = pd.Series(cells["sign"][:, j]).where(abs(cells[mark][:, j]) > 0)
        odd[:, j] |= signs.notna() & (signs != signs.mode().get(0))
    odd &= ~gap
    for j in np.flatnonzero(odd.any(axis=0))[:40]:
        name, where = cols.names[cols.used][j], rows.names[rows.used][odd[:, j]]
        words = listed(pd.unique(cells["text"][odd[:, j], j]), 5)
        cols.problems.append(f"{name!r} has {words} in row(s) {listed(where, 5)}.")
    cols.problems += [STRAY] if odd.any() else []
    gaps = listed(sorted(set(cells["text"][gap]) - {""})) or "an empty cell"
    return f"Took {mark!r} as the decimal mark, and {gaps} as a gap."

"""From a file to a grid of cells, and from the grid to a table under its names."""

import csv
import re
import zipfile
from io import StringIO
from pathlib import Path
from typing import Any
from unicodedata import normalize

import chardet
import clevercsv
import numpy as np
import pandas as pd
from python_calamine import CalamineError, load_workbook

Array = np.ndarray[Any, Any]
# A cell has its text, its value if the decimal mark is a point and if it is a comma,
# its currency or per cent sign, and its kind: "number", "gap" or "word".
CELL = [("text", "O"), (".", "f8"), (",", "f8"), ("sign", "U1"), ("kind", "O")]
MOST_BYTES, MOST_CELLS = 200_000_000, 4_000_000
ENCODINGS = "ascii utf-8 utf-8-sig utf-16 cp1250 cp1251 cp1252 cp932 gb18030"
GAP = re.compile(r"(?i)|#?n[/.]?a\.?|nan|null!?|none|\.+|\.[a-z]|[?:]")
NIL = re.compile(r"(?i)|[-–—]|n[./]?d\.?|b\.?d\.?l?\.?|<? ?lo[dq]")  # These may mean 0.
SIGN = re.compile(r"(?<![\d.,])[$€£¥₹] ?| ?[%$€£¥₹](?=\)?$)")
YEARS = set(range(1800, 2101))
# G stands for the mark between groups of digits, and D for the decimal mark.
NUMBER = r"[-+]?((\d+|[1-9]\d?\d?((G\d\d)*G\d\d\d)+)(D\d*)?|D\d+)([eE][-+]?\d\d?\d?)?"
POINT = re.compile(NUMBER.replace("G", "[, '’]").replace("D", r"\."))
COMMA = re.compile(NUMBER.replace("G", "[. '’]").replace("D", ","))
AS_POINT, AS_COMMA = str.maketrans("", "", ", '’"), str.maketrans(",", ".", ". '’")
NARROW = {wide: wide - 0xFEE0 for wide in range(ord("！"), ord("～"))}  # ３．５ is 3.5.


def read_rows(path: Path, sheet: str | None, sep: str | None) -> tuple[list[Any], str]:
    """Return the rows of a text file or a workbook, and how they were read."""
    try:
        _limit(path.stat().st_size, MOST_BYTES)
        if path.suffix.lower() in (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"):
            return _read_sheet(path, sheet)
        return _read_text(path.read_bytes(), sep)
    except (UnicodeError, csv.Error):
        raise ValueError("Save as CSV UTF-8, with every quote closed.") from None
    except (OSError, CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"Cannot open {path.name}: {error}") from None


def _limit(size: int, most: int) -> None:
    if size > most:
        raise ValueError("The limits are 4 million cells and 200 MB, unzipped.")


def _read_text(data: bytes, sep: str | None) -> tuple[list[Any], str]:
    guess = chardet.detect(data, max_bytes=10**9, include_encodings=ENCODINGS.split())
    text = re.sub("\r\n?", "\n", data.decode(guess["encoding"] or "utf-8"))
    text, how = text.replace("\0", ""), f"{guess['encoding']} text"
    if re.match(r"(?i).*\\time(_period)?\t", text):  # Eurostat writes "56.6 p".
        text = re.sub(r"(?m)(?<=[\d:]) [a-z]+(?=\t|$)", "", text)
        how += " without Eurostat's flags"
    dialect = clevercsv.Detector().detect(text[:30_000], list(",;\t| "))
    sep = sep or (dialect and dialect.delimiter) or ","
    _limit(text.count("\n") + (text.count(sep) if sep != " " else 0), MOST_CELLS)
    text = re.sub(r'" +(?=[,;\t\n])', '"', text)  # csv refuses a space after a quote.
    rows = csv.reader(StringIO(text), delimiter=sep, skipinitialspace=True, strict=True)
    return list(rows), f"{how}, split at {sep!r}"


def _read_sheet(path: Path, sheet: str | None) -> tuple[list[Any], str]:
    if path.suffix.lower() != ".xls":
        with zipfile.ZipFile(path) as parts:
            _limit(sum(part.file_size for part in parts.filelist), MOST_BYTES)
    tables = []
    with load_workbook(path) as book:
        for name in [n for n in book.sheet_names if sheet is None or n == str(sheet)]:
            page = book.get_sheet_by_name(name, load_merged_cells=False)
            _limit(page.total_height * page.total_width, MOST_CELLS)
            rows = page.to_python(skip_empty_area=False, preserve_errors=True)
            numbers = count(as_cells(rows[:200]), "number")
            if sheet is not None or sum(numbers > 1) > 2:
                tables.append((rows, f"the sheet {name!r}"))
        if len(tables) != 1:
            raise ValueError(f"Set sheet to the one with the table: {book.sheet_names}")
    return tables[0]


def as_cells(rows: list[Any]) -> Array:
    """Pad the rows to one length, and read each different cell once."""
    width = max(map(len, rows), default=0)
    _limit(len(rows) * width, MOST_CELLS)
    grid = np.full((len(rows), width), "", dtype=object)
    for line, row in zip(grid, rows):
        plain = (getattr(cell, "value", cell) for cell in row)  # Errors: "#DIV/0!"
        line[: len(row)] = [c if type(c) is float else str(c) for c in plain]
    places, distinct = pd.factorize(grid.ravel(), use_na_sentinel=False)
    return np.reshape(np.fromiter(map(_read_cell, distinct), CELL)[places], grid.shape)


def _read_cell(cell: str | float) -> tuple[str, float, float, str, str]:
    if isinstance(cell, float):
        return f"{cell:.15g}", cell, cell, "", "number"
    text = re.sub(r"[\s\x00-\x1f]+", " ", normalize("NFC", cell)).strip()
    bare = text.translate(NARROW).replace("−", "-")
    sign = match[0] if (match := SIGN.search(bare)) else ""
    bare = bare.replace(sign, "", 1)
    if bare.startswith("(") and bare.endswith(")"):  # An accountant's minus.
        bare = "-" + bare[1:-1]
    point = float(bare.translate(AS_POINT)) if POINT.fullmatch(bare) else np.nan
    comma = float(bare.translate(AS_COMMA)) if COMMA.fullmatch(bare) else np.nan
    if point is np.nan and comma is np.nan and not re.match(r"[<>≤≥] ?[\d.]", text):
        return text, np.nan, np.nan, "", "gap" if GAP.fullmatch(text) else "word"
    return text, point, comma, sign.strip(), "number"


def listed(items: Any, most: int = 12) -> str:
    """Quote the first few items for a sentence, and count the rest."""
    quoted = [repr(str(item)) for item in items]
    rest = f" and {len(quoted) - most} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + rest


def count(cells: Array, kind: str) -> Array:
    """How many cells of this kind each row has."""
    return np.asarray(np.sum(cells["kind"] == kind, axis=1))


def _mostly_numbers(cells: Array) -> Array:
    """Which columns hold numbers, and no more words than numbers."""
    return count(cells.T, "number") >= count(cells.T, "word").clip(1)


def find_table(
    lines: list[Any], header: int | None, transpose: bool, notes: list[str]
) -> tuple[Array, Array]:
    """Return the names with the rows below, and which lines had the wrong length."""
    lines = [[], *lines]  # Now they count from 1, and line 0 has empty names.
    cells, lengths = as_cells(lines), np.array([len(line) for line in lines])
    line, numbers = np.arange(len(lines)), count(cells, "number")
    if (header or 0) not in range(max(line[numbers > 0], default=0)):
        raise ValueError("No numbers follow the header. Check it, or set sep.")
    full = numbers > np.median(numbers[numbers > 0]) / 2
    first, width = line[full][0], int(np.median(lengths[full]))
    header = _find_header(cells, first) if header is None else header
    names, filled = cells[header], cells["text"] != ""
    if filled[header, max(lengths[header + 1 :], default=0) :].any():
        raise ValueError(f"Line {header} has too many names. Mend it, or set header=0.")

    # Units, subheadings and footnotes have no numbers where the rows have theirs.
    measured = cells[:, _mostly_numbers(cells[full])]
    numbers, wordy = count(measured, "number"), count(measured, "word") > 0
    short = lengths < min(width, np.flatnonzero(filled.any(axis=0))[-1] + 1)
    remark = line > max(line[numbers > short], default=0)
    remark |= (numbers == 0) & (short | wordy & (line < first))
    remark |= (cells["text"] == names["text"]).all(axis=1)
    # A name with "n.d." beside it is a row. If transposed, any line of words is data.
    nil = np.array([all(map(NIL.fullmatch, row)) for row in measured["text"]])
    named = filled[:, filled[first].argmax()]
    remark &= short | ~(wordy & (nil & named | transpose))
    body = filled.any(axis=1) & (line > header) & ~remark
    if len(rest := cells["text"][filled.any(axis=1) & (line != header) & ~body]):
        notes.append(f"Skipped {listed(' '.join(row).strip()[:50] for row in rest)}.")
    notes += [f"Took the names from line {header}."] if header else []

    uneven = short | (filled & ~filled[header])[:, width:].any(axis=1)
    if lengths[header] == width - 1 and filled[body, width - 1].any():
        names = np.roll(names, 1)  # R writes no name above its row names.
    table = np.vstack([names, cells[body]])
    table = table[:, (table["text"] != "").any(axis=0)]
    if transpose:
        table = table.T[np.r_[True, _mostly_numbers(table[1:, 1:])]]
        table["text"][0, 0] = ""  # The header now holds row names, as in R's files.
        notes.append(f"Transposed, so the rows are {listed(table['text'][1:, 0])}.")
    return table, np.r_[False, uneven[body]] if transpose else uneven[body]


def _find_header(cells: Array, first: int) -> int:
    """The line of names, at or above the first line that is full of numbers."""
    # Titles, units and group headings have fewer different cells than the names do.
    variety = [len(set(row) - {""}) for row in cells["text"][:first]]
    wordy = count(cells[:first], "word") > count(cells[:first], "number")
    best = max(np.flatnonzero(wordy), key=lambda i: variety[i], default=0)
    if 2 * variety[best] > np.sum(cells["text"][first] != ""):
        return int(best)
    # Names that are numbers, such as years or wavelengths, run in order.
    top, numeric = cells[first], _mostly_numbers(cells[first + 1 :])
    below = cells[first:, numeric & (top["kind"] != "word") & (top["text"] != "")]
    values = np.fmin(below["."], below[","])
    steps = np.diff(values)
    in_order = (steps > 0).all(axis=1) | (steps < 0).all(axis=1)
    even = len(steps[0]) > 1 and np.ptp(steps[0]) == 0
    unusual = len(steps[0]) > 6 and in_order.mean() < 0.5
    years = len(YEARS & set(values[0])) > len(steps[0]) > 0
    corner = not top["text"][0] and not numeric[0]  # Empty, and above row names.
    if corner or in_order[0] and (even or unusual or years):
        return first
    raise ValueError(
        f"The numbers start on line {first}. Which line names the columns? Set "
        f"header={first} or an earlier line, or header=0 if they have no names."
    )

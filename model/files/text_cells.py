"""Lines of text to cells: by a delimiter, or by the spaces that align them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise

import clevercsv

from model.errors import InputError
from model.files.cells import ALIGNED, HEAD, MISSING, Cells, Row, is_comment
from model.files.numbers import is_number

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
# Words end where `str.split` ends those of ASCII; a no-break space divides nothing.
_WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|([^ \t-\r\x1c-\x1f]+)')
_WIDE_GAP = re.compile(r"[ \t]{2,}|\t")
_THOUSANDS = re.compile(r"(?<!\S)[-−+]?[1-9]\d{0,2} \d{3}(?!\d)")
_SAMPLE_LINES, _SAMPLE_LENGTH = 24, 400


def text_cells(lines: Iterator[str]) -> Cells:
    head = list(islice(lines, HEAD))
    declared = _DECLARED.fullmatch(head[0]) if head else None
    if declared:
        head[0] = "\n"
    sample = _sample(head)
    delimiter = declared[1] if declared and declared[1] != '"' else _delimiter(sample)
    if delimiter == ALIGNED:
        split = _aligned_splitter(sample, head)
        return Cells(enumerate(map(split, chain(head, lines)), 1), ALIGNED)
    return Cells(_delimited(chain(head, lines), delimiter), delimiter)


def _sample(head: list[str]) -> list[str]:
    """Lines that are likely to be data: the last ones that have two numbers, titles aside."""
    lines = [line[:_SAMPLE_LENGTH].rstrip("\n") for line in head if not is_comment(line)]
    numeric = [line for line in lines if len(re.findall(r"(?<![^\W\d])\d+", line)) > 1]
    return (numeric or [line for line in lines if line.strip()])[-_SAMPLE_LINES:]


def _delimiter(sample: list[str]) -> str:
    def mostly(test: Callable[[str], bool]) -> bool:
        return 2 * sum(map(test, sample)) >= len(sample)

    def two_numbers(cells: Iterable[str]) -> bool:
        return sum(is_number(cell.strip('" ')) for cell in cells) > 1

    def spaced(line: str) -> bool:
        words = _words(re.sub(r'"[^"]*[^\d"]"', "word", line))
        return two_numbers(words) and all(
            (is_number(word) and word[-1] != ",") or not set(word) & set(_DELIMITERS)
            for word in words
        )

    found = [d for d in _DELIMITERS if mostly(lambda line, d=d: d in line)]  # type: ignore[misc]
    even = len({len(_words(line)) for line in sample}) == 1
    ragged_tabs = even and len({line.rstrip().count("\t") for line in sample}) > 1
    if 2 * sum(map(spaced, sample)) > len(sample) and ("\t" not in found or ragged_tabs):
        return ALIGNED
    # In 1,5;2,5 both marks divide the lines evenly, but only one leaves numbers.
    found = [
        d
        for d in found
        if mostly(lambda line, d=d: two_numbers(line.split(d)))  # type: ignore[misc]
    ] or found
    if len(found) > 1 and "," in found and not mostly(lambda line: '"' in line):
        found = [d for d in found if d != "," or not _decimal_commas(sample, found)]
    dialect = clevercsv.Detector().detect("\n".join(sample), found) if found else None
    return str((dialect and dialect.delimiter) or next(iter(found), ALIGNED))


def _decimal_commas(sample: list[str], delimiters: list[str]) -> bool:
    others = re.compile("|".join(re.escape(d) for d in delimiters if d != ","))
    return any("," in cell and is_number(cell) for line in sample for cell in others.split(line))


def _delimited(lines: Iterator[str], delimiter: str) -> Iterator[Row]:
    last = ""

    def remembered() -> Iterator[str]:
        nonlocal last
        for line in lines:
            last = line
            yield line

    # Unless it is strict, the reader lets one stray quote swallow the rest of the file.
    reader = csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    while True:
        try:
            for cells in reader:
                yield number, cells
                number = reader.line_num + 1
            return
        except csv.Error:
            if (
                reader.line_num > number
                or last.count('"') % 2
                or len(last) > csv.field_size_limit()
            ):
                raise InputError(
                    "row {row}: a quotation mark is not closed, or a cell is too long", row=number
                ) from None
            yield number, next(csv.reader([last], delimiter=delimiter, skipinitialspace=True))
            number += 1


def _words(line: str) -> list[str]:
    if '"' not in line and line.isascii():
        return line.split()
    return [bare or quoted.replace('""', '"') for quoted, bare in _WORD.findall(line)]


def _phrases(line: str) -> list[str]:
    return _WIDE_GAP.split(line.strip())


def _placement_check(lines: list[str]) -> Callable[[str], bool]:
    """Whether a line has a word outside its column, as these plainly aligned lines show it."""
    spans = [[word.span() for word in _WORD.finditer(line)] for line in lines]
    columns = [(min(a for a, _ in c), max(b for _, b in c)) for c in zip(*spans, strict=True)]

    def misplaced(line: str) -> bool:
        words = zip(_WORD.finditer(line), columns, strict=False)
        return any(word.end() < start or end < word.start() for word, (start, end) in words)

    return misplaced


def _aligned_splitter(sample: list[str], head: list[str]) -> Callable[[str], list[str]]:
    """A single space may divide two cells, or lie inside one: "big cat", "1 250"."""
    rows = [_words(line) for line in sample]
    widths = {len(row) for row in rows}
    values = [[word in MISSING or is_number(word) for word in row] for row in rows]
    titles = [line for line in head if not any(map(is_number, _words(line[:_SAMPLE_LENGTH])))]
    named = len(widths) == 1 and any({len(_words(line))} == widths for line in titles)
    two_words = not named and any(not (a or b) for row in values for a, b in pairwise(row))
    quoted = any('"' in line for line in sample)

    phrases = [_phrases(line) for line in sample]
    wide = (
        (two_words or len(widths) > 1)
        and not quoted
        and len({len(row) for row in phrases}) == 1
        and all(
            len(row) > 1 and all(is_number(p) or not any(map(is_number, p.split())) for p in row)
            for row in phrases
        )
    )
    # Where all the words come after the numbers, they are one cell.
    leads = {sum(row) if sorted(row, reverse=True) == row else -1 for row in values}
    lead = min(leads) if two_words and not quoted and len(leads) == 1 else -1
    width = len(phrases[0]) if wide else lead + 1 if lead > 0 else max(widths, default=0)
    headers = {line for line in titles if len(_phrases(line)) == width}

    spread = [line for line, row in zip(sample, phrases, strict=True) if len(row) == width]
    misplaced = _placement_check([line for line in spread if len(_words(line)) == width])

    def cells_of(line: str) -> list[str]:
        if not wide and _THOUSANDS.search(line) and misplaced(line):
            return _phrases(line)  # "1 250" beside a blank cell: a short row, not two numbers
        if (wide or line in headers) and '"' not in line and len(cells := _phrases(line)) == width:
            return cells
        return line.strip().split(None, lead) if lead > 0 and not wide else _words(line)

    def split(line: str) -> list[str]:
        if not is_comment(line):
            return cells_of(line)
        # The comment's sign is no cell of its own: what follows may be the header.
        first, *rest = cells_of(line.lstrip("#%/ \t")) or [""]
        return [f"# {first or '#'}", *rest]

    return split

"""Where, among a file's first rows, the data begin, and which row names the columns."""

import re
from collections import Counter
from dataclasses import dataclass

from model.errors import InputError
from model.files.cells import ALIGNED, MISSING, SHEET, Row, is_comment, is_sheet_error, name_key
from model.files.numbers import is_number, value_of

CLASS_NAMES = frozenset(
    {"class", "classes", "label", "target", "species", "group", "category", "cluster"}
    | {"класс", "метка", "группа", "вид", "категория", "klasse", "classe", "clase"}
)
_SEEN = 64  # columns enough to tell one kind of row from another
_ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "text", "time", ""}
_ORANGE_FLAG = re.compile(r"(class|meta|ignore|weight|[cmiw]|\S+=\S*|\s)*")
_UNIT = re.compile(r"[(\[<].*[)\]>]|[-–—%]|°.?|[kcmµ]?[mgs]|min|[кмс]?[мгс]|мин|units?|")
_RULE = re.compile(r"[-=:+|\s]{3,}")
_NUMBER_LIKE = re.compile(r"\W{0,2}\d")


@dataclass(frozen=True)
class Heading:
    start: int  # the index of the first row of data
    width: int
    names: tuple[str, ...] = ()
    flags: tuple[str, ...] | None = None  # Orange's, such as "class" and "meta"


def find_heading(rows: list[Row], delimiter: str) -> Heading | None:
    """None if there are no numbers. No row is empty, and all cells are stripped."""
    cells = [row for _, row in rows]
    shapes = [
        () if is_comment(row[0]) else tuple(i for i, c in _seen(row) if is_number(c))
        for row in cells
    ]
    votes = Counter(shape for shape in reversed(shapes) if shape)
    if not votes:
        return None
    numeric = max(votes, key=lambda shape: (len(shape) > 1, votes[shape]))
    start = next(i for i, shape in enumerate(shapes) if set(shape) >= set(numeric))
    body = [row for row, shape in zip(cells, shapes, strict=True) if set(shape) >= set(numeric)]
    width = Counter(map(len, reversed(body))).most_common(1)[0][0]
    # Rows with a gap or a slip in them are data too: they must be counted or refused.
    start = _earliest_data(cells, start, numeric, body, width)
    first = cells[start]
    if (rest := [row for row in body if row is not first]) and _numbered_header(first, rest):
        return Heading(start + 1, max(width, len(first)), tuple(first))

    above = [row for row in rows[:start] if not _RULE.fullmatch("".join(row[1]))][-3:]
    if orange := _orange([row for _, row in above], start, width):
        return orange
    header = _header(above, numeric, width)
    if header is None:
        return Heading(start, width)
    number, names = header[0], [re.sub(r"^#+ (?!of )", "", header[1][0]), *header[1][1:]]
    filled = min(len(row) - _trailing_blanks(row) for row in body)
    if len(names) == filled - 1 and _has_row_names(body):
        names.insert(0, "")
    elif len(names) < filled or (delimiter == ALIGNED and len(names) > width):
        title = is_comment(header[1][0]) or number < rows[start][0] - 1 or len(names) > width
        if title or delimiter == SHEET:
            return Heading(start, width)
        raise uneven(rows[start][0], filled, len(names))
    return Heading(start, len(names), tuple(names))


def uneven(row: int, count: int, width: int) -> InputError:
    return InputError(
        "row {row}: the number of cells is {count}, not {width}; "
        "quote cells that contain the separator, and write NA in empty ones",
        row=row,
        count=count,
        width=width,
    )


def _seen(row: list[str]) -> list[tuple[int, str]]:
    return [(index, cell) for index, cell in enumerate(row) if cell][:_SEEN]


def _trailing_blanks(row: list[str]) -> int:
    return next(count for count, cell in enumerate(reversed(row)) if cell)


def _numbered_header(first: list[str], rest: list[list[str]]) -> bool:
    """Columns may be named by years, or by pandas' 0, 1, 2."""
    if any(
        name_key(cell) in CLASS_NAMES and all(row[i : i + 1] != [cell] for row in rest)
        for i, cell in _seen(first)
    ):
        return first[-1] == "class" or len(rest) > 8
    places = [i for i, cell in _seen(first) if is_number(cell)]
    if len(places) < 2 or not all(re.fullmatch("[0-9]{1,4}", first[i]) for i in places):
        return False
    names = [int(first[i]) for i in places]
    below = [value_of(row[i]) for row in rest[:20] for i in places[:2] if i < len(row)]
    if all(1900 <= name <= 2100 for name in names) and names == sorted(set(names)):
        return len(places) < len(_seen(first)) and not any(v and 1000 < v < 4000 for v in below)
    indexed = not first[0] and rest[0][0] != ""
    fractions = len(names) > 2 and all(value is None or value % 1 for value in below)
    return names == list(range(len(names))) and (indexed or fractions)


def _earliest_data(
    cells: list[list[str]], start: int, numeric: tuple[int, ...], body: list[list[str]], width: int
) -> int:
    words = {(i, cell) for row in body for i, cell in _seen(row) if i not in numeric}
    for index, row in enumerate(cells[:start]):
        # A stray line further down must not turn the rows above it into a title.
        own = [row[i] for i in numeric if i < len(row) and row[i] not in MISSING]
        if own and all(map(is_number, own)) and len(_seen(row)) >= max(2, len(_seen(body[0])) - 1):
            start = start if is_comment(row[0]) else min(start, index)
    for index in reversed(range(start)):
        row = cells[index]
        if is_comment(row[0]):
            continue
        own = [row[i] for i in numeric if i < len(row)]
        text = [cell for cell in own if cell not in MISSING and not is_number(cell)]
        whole = len(row) >= width
        under_names = index > 0 and len(_seen(cells[index - 1])) >= len(_seen(body[0]))
        damaged = whole and (
            any(is_number(cell) or is_sheet_error(cell) for cell in own)
            or (under_names and (all(map(_NUMBER_LIKE.match, text)) or words & set(_seen(row))))
        )
        gapped = not text and (any(own) or bool(words & set(_seen(row))))
        short = len(row) == width - 1 and bool(own) and is_number(own[0])
        if not (damaged or gapped or short) or _is_orange_flags(row):
            break
        start = index
    return start


def _is_orange_flags(row: list[str]) -> bool:
    return all(map(_ORANGE_FLAG.fullmatch, row))


def _orange(above: list[list[str]], start: int, width: int) -> Heading | None:
    """Names, types and flags. An empty row of flags is not among the rows."""
    for names, types, *flags in (rows for rows in (above[-3:], above[-2:]) if len(rows) > 1):
        # A discrete column may list its values in place of its type.
        known = all(kind in _ORANGE_TYPES or " " in kind for kind in types)
        typed = known and bool({"c", "continuous"} & set(types)) and len(names) >= width
        if typed and all(map(_is_orange_flags, flags)):
            return Heading(start, len(names), tuple(names), tuple(flags[0]) if flags else ())
    return None


def _header(above: list[Row], numeric: tuple[int, ...], width: int) -> Row | None:
    """The names, rather than a title, the groups above them or the units below them."""

    def merit(row: Row) -> tuple[bool, bool, int]:
        names = {cell for cell in row[1] if cell}
        units = all(_UNIT.fullmatch(row[1][i]) for i in numeric if i < len(row[1]))
        return not units, len(row[1]) in (width, width - 1), min(len(names), width - 1)

    def names_columns(cells: list[str]) -> bool:
        return len(_seen(cells)) > 1 or (len(cells) == 2 and not cells[0])

    candidates = [row for row in above if names_columns(row[1])]
    plain = [row for row in candidates if not is_comment(row[1][0])][-2:]
    if len(plain) == 2 and plain[0][0] + 1 < plain[1][0]:
        del plain[0]
    # numpy writes the names as a comment.
    commented = [row for row in candidates[-1:] if len(row[1]) == width]
    return max([*reversed(plain), *commented], key=merit, default=None)


def _has_row_names(body: list[list[str]]) -> bool:
    """R writes a name before each row, and none above that column."""
    names = [row[0] for row in body]
    if len(set(names)) < len(names):
        return False
    if not any(map(is_number, names)):
        return True
    counted = names == [str(n) for n in range(1, len(names) + 1)]
    counted |= names == [str(n) for n in range(len(names))]
    # Otherwise 3,5,7 under x,y may be 3.5 and 7.
    points = any("." in cell for row in body for cell in row)
    return all(map(str.isdigit, names)) and (counted or points)

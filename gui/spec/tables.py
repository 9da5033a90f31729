"""What the window and the command line both say about a table that they have read."""

from gui.spec.text import Text, trn


def left_out(rows: int) -> Text:
    return trn(
        "{n} row with an empty cell was left out", "{n} rows with empty cells were left out", rows
    )

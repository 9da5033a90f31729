"""F1: the gestures and the keys."""

import html

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from gui.spec.text import Text, symbols, tr
from gui.window.dialogs import show_modal
from gui.window.look import Look
from gui.window.parts import filled

_SECTIONS: list[tuple[Text, list[tuple[Text, Text]]]] = [
    (
        tr("On a plot"),
        [
            (tr("Click"), tr("Add a point of the class in hand")),
            (tr("Right-click"), tr("Add a point of the next class")),
            (tr("Drag"), tr("Move a point or a knob")),
            (tr("Shift-click"), tr("Remove a point")),
            (tr("Wheel"), tr("Zoom")),
            (tr("Ctrl-drag, middle button"), tr("Move the view")),
            (symbols("1 … 8"), tr("Choose the class")),
            (symbols("A, S, E, Q, H"), tr("Point, spray, eraser, probe, pan")),
            (symbols("+, −, 0"), tr("Zoom in, zoom out, show the whole plot")),
            (symbols("P"), tr("Pin the present curves as ghosts")),
        ],
    ),
    (
        tr("Without a mouse"),
        [
            (symbols("F6"), tr("Go to the plot; the arrows then aim, finely with Shift")),
            (symbols("Enter, Delete"), tr("Add or remove a point")),
            (tr("Space"), tr("Take hold, and let go")),
            (symbols("Ctrl+Tab, Ctrl+Shift+Tab"), tr("Next or previous demo")),
        ],
    ),
    (
        tr("Presenting"),
        [
            (symbols("F5, Shift+F5"), tr("Present the lesson, or just what is on screen")),
            (symbols("Page Down, Page Up, →, ←"), tr("Next or previous")),
            (symbols("B"), tr("Blank the screen")),
            (symbols("Esc"), tr("Leave the full screen")),
            (symbols("Ctrl+R"), tr("Reset the step or the demo")),
            (symbols("F7"), tr("Speaker's notes")),
            (symbols("Ctrl +, Ctrl −, Ctrl+0"), tr("Larger, smaller or usual text")),
        ],
    ),
    (
        tr("Your work"),
        [
            (symbols("Ctrl+Z, Ctrl+Y"), tr("Undo and redo")),
            (symbols("Ctrl+O, Ctrl+S"), tr("Open and save")),
            (symbols("Ctrl+V"), tr("Paste a table")),
            (symbols("Ctrl+E, Ctrl+C"), tr("Export or copy the figure")),
            (symbols("Ctrl+T, F4"), tr("Add a step; list the steps")),
            (symbols("Ctrl+L"), tr("Switch the language")),
        ],
    ),
]


def show_keys(parent: QWidget, look: Look) -> None:
    def say(text: Text) -> str:
        return html.escape(look.say(text))

    rows = []
    for heading, pairs in _SECTIONS:
        rows.append(
            f'<tr><td colspan="2" style="padding-top: 10px"><b>{say(heading)}</b></td></tr>'
        )
        rows += [
            f"<tr><td>{say(keys)}&emsp;</td><td>{say(meaning)}</td></tr>" for keys, meaning in pairs
        ]
    dialog, page = QDialog(parent), QTextBrowser()
    dialog.setWindowTitle(look.say(tr("Gestures and keys")))
    page.setHtml(f'<table cellspacing="3">{"".join(rows)}</table>')
    page.setAccessibleName(dialog.windowTitle())
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    filled(QVBoxLayout(dialog), page, buttons, margin=10, spacing=8)
    em = look.em
    dialog.resize(min(54 * em, parent.width() - 40), min(50 * em, parent.height() - 40))
    show_modal(dialog)

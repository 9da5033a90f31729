"""Questions and file choosers. None of them blocks: the answer comes as a call."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from gui.spec.text import Text
from gui.window.look import Look

Action = Callable[[], object]


def show_modal(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def ask(
    parent: QWidget, look: Look, question: Text, answers: Sequence[tuple[Text, Action | None]]
) -> None:
    """Of up to three answers, Enter gives the first and Escape the last."""
    box = QMessageBox(parent)
    box.setWindowTitle("Decision Lab")
    box.setTextFormat(Qt.TextFormat.PlainText)
    words = look.say(question)
    box.setText(words[:1].upper() + words[1:])
    role = QMessageBox.ButtonRole
    roles = [*(role.AcceptRole, role.DestructiveRole)[: len(answers) - 1], role.RejectRole]
    buttons = [
        box.addButton(look.say(text), kind) for (text, _), kind in zip(answers, roles, strict=True)
    ]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])

    def answered() -> None:
        for button, (_, action) in zip(buttons, answers, strict=True):
            if button is box.clickedButton() and action:
                action()

    box.finished.connect(answered)
    show_modal(box)


def choose_file(
    parent: QWidget,
    title: str,
    start: Path,
    kinds: Sequence[tuple[str, Sequence[str]]],
    chosen: Callable[[Path], object],
    *,
    saving: bool = False,
) -> None:
    """`kinds` are names with their suffixes. A bare name is saved with its kind's first."""
    dialog = QFileDialog(parent, title, str(start.parent if saving else start))
    filters = {
        f"{name} ({' '.join(f'*.{s}' if s else '*' for s in ends)})": ends for name, ends in kinds
    }
    dialog.setNameFilters(list(filters))
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(kinds[0][1][0])
        dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(filters[name][0]))
        dialog.selectFile(start.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    show_modal(dialog)

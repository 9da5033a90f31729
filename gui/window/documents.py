"""New, Open and Save for lessons, with a question before any unsaved work is dropped."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from gui.demos.lessons import LECTURE, lecture, open_lesson, save_document
from gui.demos.registry import DEMO_IDS
from gui.spec.text import Text, tr
from gui.window.desk import Desk
from gui.window.dialogs import Action, ask, choose_file
from gui.window.importing import TABLE_SUFFIXES, Importing
from gui.window.preferences import printable
from gui.window.recovery import Recovery
from model.document import Document
from model.files.lesson_reader import is_lesson
from model.files.origin import Origin

_RECENT = 8


class Documents:
    def __init__(self, desk: Desk, importing: Importing, folder: Path) -> None:
        self._desk, self._session, self._importing = desk, desk.session, importing
        self.origin: Origin | None = None
        self._saved: Document | None = desk.session.document
        self.recovery = Recovery(desk, folder / "recovery", self)
        desk.session.changed.connect(self.retitle)
        self.retitle()

    def unsaved(self) -> bool:
        return self._saved is None or not self._session.document.same_work(self._saved)

    def retitle(self) -> None:
        name = f"{printable(self.origin.path.name)} — " if self.origin else ""
        self._desk.window.setWindowTitle(f"{'• ' * self.unsaved()}{name}Decision Lab")

    def recent(self) -> list[Path]:
        return [Path(name) for name in self._desk.preferences.recall("recent", list[str], [])]

    def after_asking(self, proceed: Action) -> None:
        if not self.unsaved():
            proceed()
            return
        answers = [
            (tr("Save"), lambda: self.save(proceed)),
            (tr("Don't save"), proceed),
            (tr("Cancel"), None),
        ]
        ask(self._desk.window, self._desk.look, tr("Save your changes as a lesson first?"), answers)

    def new(self) -> None:
        self.after_asking(lambda: self._start(Document(DEMO_IDS[0]), None))

    def choose_and_open(self) -> None:
        say = self._desk.look.say
        kinds = [
            (say(tr("Lessons and tables")), ("json", *TABLE_SUFFIXES)),
            (say(tr("All files")), ("",)),
        ]
        choose_file(
            self._desk.window, say(tr("Open")), self._desk.preferences.folder(), kinds, self.open
        )

    def open(self, path: Path, *, preview: bool = True) -> None:
        """A table joins the work and can be undone. A lesson replaces it, once it has been read."""
        if is_lesson(path):
            self._read(path, path)
        else:
            self._note_recent(path)
            self._importing.open(path, preview=preview)

    def open_lecture(self, then: Action | None = None) -> None:
        """With no lesson open, the lecture joins the work in the tabs and replaces nothing."""
        if self._session.document.steps or self.origin:
            self._read(LECTURE, None, then)
        else:
            self._desk.errands.run(lecture, lambda built_in: self._join(built_in, then))

    def _join(self, built_in: Document, then: Action | None) -> None:
        document = self._session.document
        if not document.steps:
            if self._saved:
                self._saved = replace(self._saved, steps=built_in.steps)
            self._session.history.rewrite(
                lambda past: past if past.steps else replace(past, steps=built_in.steps)
            )
            self._session.go(replace(document, steps=built_in.steps, position=built_in.position))
        if then:
            then()

    def _read(self, name: str | Path, path: Path | None, then: Action | None = None) -> None:
        def read() -> tuple[Origin | None, Document]:
            return Origin.of(path) if path else None, open_lesson(name)

        def start(found: tuple[Origin | None, Document]) -> None:
            # Saving in answer to the question may have rewritten the very file that was read.
            origin, document = found
            if origin and origin.overtaken():
                self._desk.errands.run(read, start)
                return
            self._start(document, origin)
            if then:
                then()

        self._desk.errands.run(read, lambda found: self.after_asking(partial(start, found)))

    def _start(self, document: Document, origin: Origin | None) -> None:
        self.origin, self._saved = origin, document
        if origin:
            self._note_recent(origin.path)
        self._desk.banner.clear()
        self._session.start_over(document)

    def restore(self, document: Document, origin: Origin | None, then: Action) -> None:
        def start() -> None:
            self.origin, self._saved = origin, None
            self._session.start_over(document)
            then()

        self.after_asking(start)

    def save(self, then: Action | None = None) -> None:
        def proceed(_: None) -> None:
            origin = self.origin
            if origin is None:
                self.save_as(then)
            elif origin.overtaken():
                question = tr(
                    "{name} was changed outside this window. Replace it and lose those changes?",
                    name=printable(origin.path.name),
                )
                answers = [
                    (tr("Save as…"), partial(self.save_as, then)),
                    (tr("Replace"), partial(self.save_to, origin.path, then)),
                    (tr("Cancel"), None),
                ]
                ask(self._desk.window, self._desk.look, question, answers)
            else:
                self.save_to(origin.path, then)

        self._desk.errands.run(lambda: None, proceed)  # after any save that is still on its way

    def save_as(self, then: Action | None = None) -> None:
        desk, say = self._desk, self._desk.look.say
        usual = desk.preferences.folder() / f"{say(tr('lesson'))}.json"
        start = self.origin.path if self.origin else usual
        chosen = partial(self.save_to, then=then)
        kinds = [(say(tr("Lessons")), ("json",))]
        choose_file(desk.window, say(tr("Save the lesson")), start, kinds, chosen, saving=True)

    def save_to(self, path: Path, then: Action | None = None) -> None:
        desk, document = self._desk, self._session.document
        while not is_lesson(path) and (path := path.with_name(f"{path.name}.json")).exists():
            path = path.with_name(f"{path.stem} copy")  # nobody was asked about replacing that one

        def saved(_: None) -> None:
            self.origin, self._saved = Origin.of(path), document
            self._note_recent(path)
            self.retitle()
            self.recovery.schedule()
            desk.banner.tell(tr("Saved {name}", name=path.name))
            if then:
                self.after_asking(then)

        def failed(reason: Text) -> None:
            desk.banner.warn(tr("Not saved: {reason}", reason=reason))

        desk.errands.run(lambda: save_document(document, path), saved, failed)

    def _note_recent(self, path: Path) -> None:
        names = dict.fromkeys(printable(str(each.absolute())) for each in (path, *self.recent()))
        self._desk.preferences.remember("recent", list(names)[:_RECENT])
        self._desk.preferences.visited(path)

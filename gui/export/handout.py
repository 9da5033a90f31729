"""A lesson as A4 pages: for each step its headlines, figure, formulas and notes."""

import io
from collections.abc import Sequence
from dataclasses import replace

from gui.demos.registry import demo_named, topic_of
from gui.export import painter
from gui.export.figures import figuring
from gui.export.jobs import Job, part, solving
from gui.export.lettering import lines_of
from gui.export.options import POINTS_PER_MM, Options
from gui.export.sheets import Sheet
from gui.scene.compose import compose
from gui.scene.marks import Mark, Page, Scene, Stroke, Words, rectangle
from gui.spec.formula import Formula, arranged, typeset
from gui.spec.frame import Box
from gui.spec.notes import formulas_named, notes_for
from gui.spec.script import PLACEHOLDER, filled_in
from gui.spec.text import Language, joined, tr
from gui.spec.theme import Role
from model.steps import Step, Wording, worded

PAPER, _FIGURE = (210, 297), (174, 112)  # mm
# In points.
_TEXT = Box(18 * POINTS_PER_MM, 62, _FIGURE[0] * POINTS_PER_MM, 297 * POINTS_PER_MM - 62 - 58)
_HEADLINE, _ANSWER, _FORMULA, _PROSE, _SMALL = 15.0, 12.0, 13.0, 10.5, 8.5
_LEADING, _APART = 1.38, 12.0


def handout(steps: Sequence[Step], options: Options) -> Job[bytes]:
    file = io.BytesIO()
    book, printed = painter.Book(file), 0
    for index in range(len(steps)):
        start, end = (0.97 * done / len(steps) for done in (index, index + 1))
        pages = pages_of(steps, index, options, printed + 1)
        for sheet in (yield from part(pages, start, (start + end) / 2)):
            book.add(sheet)
            printed += 1
            yield end
    book.finish()
    return file.getvalue()


def pages_of(steps: Sequence[Step], index: int, options: Options, folio: int) -> Job[list[Sheet]]:
    """A step starts a page, numbered `folio`, and goes on to as many more as it needs."""
    step, language = steps[index], options.language
    demo, last = demo_named(step.demo), len(step.reveals) - 1
    headlines: list[str] = []
    for at, reveal in enumerate(step.reveals):
        saying = _saying(reveal.headline, step, at, language)
        words = yield from part(saying, 0.8 * at / (last + 1), 0.8 * (at + 1) / (last + 1))
        if words and words not in headlines[-1:]:
            headlines.append(words)
    state = step.at(last)
    figure = yield from part(figuring(demo, state), 0.8, 1)
    notes = yield from part(_saying(step.notes, step, last, language), 1, 1)
    explanation = notes_for(demo.id, language, demo.variant(state.settings))

    paper = replace(options, width=PAPER[0], height=PAPER[1]).page(vector=True)
    subject = joined(" · ", *dict.fromkeys((topic_of(demo.id).title, demo.title)))
    place = tr("Step {number} of {count}", number=index + 1, count=len(steps))
    flow = _Flow(paper, subject.say(language), place.say(language), folio)
    first, *answers = headlines or [demo.title.say(language)]
    flow.write(first, _HEADLINE, bold=True)
    for answer in answers:
        flow.write(answer, _ANSWER, bullet="▸")
    room = replace(options, width=_FIGURE[0], height=_FIGURE[1]).page(vector=True)
    flow.show(compose(figure, state.view, room))
    yield 1
    for name in dict.fromkeys(r.formula for r in step.reveals if r.formula) or ["demo"]:
        if lines := formulas_named(name, explanation, language):
            flow.display([typeset(latex, paper.theme) for latex in lines])
    flow.write(notes or explanation.text, _PROSE)
    return flow.sheets


def _saying(wording: Wording, step: Step, reveal: int, language: Language) -> Job[str]:
    settings = step.at(reveal).settings
    numbers = settings.public()
    if PLACEHOLDER.search(worded(wording, language)):
        numbers |= (yield from solving(demo_named(step.demo), settings)).readouts
    return filled_in(wording, language, numbers).strip()


class _Flow:
    """Blocks set one under another, on a new page when the present one is full."""

    def __init__(self, page: Page, subject: str, place: str, folio: int) -> None:
        self._page, self._heading, self._folio = page, (subject, place), folio
        self.sheets: list[Sheet] = []
        self._turn()

    def write(self, text: str, size: float, *, bold: bool = False, bullet: str = "") -> None:
        indent, ink = 1.2 * size * bool(bullet), self._page.theme.ink
        for number, line in enumerate(lines_of(text, (_TEXT.width - indent) / size, bold)):
            baseline = self._take(_LEADING * size) + size
            if bullet and not number:
                self._add(Words(bullet, _TEXT.left, baseline, size, ink))
            self._add(Words(line, _TEXT.left + indent, baseline, size, ink, bold=bold))
        self._top += size / 2

    def show(self, scene: Scene) -> None:
        """Without the blank that square panels leave above and below themselves."""
        words = [mark for mark in scene.marks.values() if isinstance(mark, Words)]
        top, bottom = min(w.y - w.size for w in words), max(w.y + 0.3 * w.size for w in words)
        self._top += _APART
        place = self._take(bottom - top) - top
        self.sheets[-1].scenes.append((scene, _TEXT.left, place))
        self._top += 2 * _APART

    def display(self, formulas: Sequence[Formula]) -> None:
        boxes = arranged(formulas, _TEXT.width, _TEXT.height, _FORMULA)
        start = min(box.top for box in boxes)
        shift = self._take(max(box.bottom for box in boxes) - start) - start
        for formula, box in zip(formulas, boxes, strict=True):
            place = replace(box, left=box.left + _TEXT.left, top=box.top + shift)
            self.sheets[-1].formulas.append((formula, place))
        self._top += 1.5 * _APART

    def _take(self, height: float) -> float:
        """The top of so much room."""
        if self._top + height > _TEXT.bottom:
            self._turn()
        self._top += height
        return self._top - height

    def _turn(self) -> None:
        page, (subject, place) = self._page, self._heading
        folio, quiet = str(self._folio + len(self.sheets)), page.theme.tint(Role.INK, 0.7)
        self._marks: dict[str, Mark] = {}
        self._top: float = _TEXT.top
        self.sheets.append(Sheet(page, [(Scene(page, [], self._marks), 0, 0)]))
        rule = rectangle(replace(_TEXT, top=_TEXT.top - 14))[:2]
        self._add(Stroke(rule, page.theme.tint(Role.MUTED, 0.5), 0.5))
        self._add(Words(subject, _TEXT.left, _TEXT.top - 20, _SMALL, quiet))
        self._add(Words(place, _TEXT.right, _TEXT.top - 20, _SMALL, quiet, 1))
        self._add(Words(folio, page.width / 2, _TEXT.bottom + 26, _SMALL, quiet, 0.5))

    def _add(self, mark: Mark) -> None:
        self._marks[str(len(self._marks))] = mark

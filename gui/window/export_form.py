"""The export dialog's controls, which show and change one `Choices`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import structs
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QHBoxLayout, QSizePolicy, QWidget

from gui.export.choices import Choices, Kind, Sweep
from gui.export.figures import FORMATS
from gui.export.numbers import has_points
from gui.export.options import DPIS, PRESETS, SIDES
from gui.export.orders import APPLIES
from gui.export.sweeps import sliders_of
from gui.spec.figure import Panel
from gui.spec.text import Text, symbols, tr
from gui.window.desk import Desk
from gui.window.look import SCREEN_THEMES
from gui.window.numbers import NumberBox
from gui.window.parts import filled, plain_label
from model.settings import Field, fields

KINDS: dict[Kind, Text] = {
    "png": tr("Figure, PNG"),
    "svg": tr("Figure, SVG"),
    "pdf": tr("Figure, PDF"),
    "numbers": tr("Plotted numbers, CSV"),
    "points": tr("Training points, CSV"),
    "gif": tr("Animation, GIF"),
    "handout": tr("Lesson handout, PDF"),
    "folder": tr("Lesson figures, a folder"),
}
_SIZES = {
    "slide": tr("Slide, 16:9"),
    "a4": tr("A4 page"),
    "column": tr("Journal column"),
    "two-columns": tr("Two journal columns"),
    "custom": tr("Other size"),
}
_THEMES = {"light": tr("In colour"), "print": tr("Greyscale print")} | {
    name: text for name, text in SCREEN_THEMES.items() if name != "light"
}
_LANGUAGES = {None: tr("As in the window"), "en": symbols("English"), "ru": symbols("Русский")}
_SIDE = Field("side", float, None, *SIDES)
_DPI = Field("dpi", int, None, *DPIS, whole=True)


class ExportForm(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk, choices: Choices) -> None:
        super().__init__()
        self._look, self._demo, state = desk.look, desk.session.demo.id, desk.session.state
        self._fields = fields(state.settings)
        self._sliders = {slider.name: slider for slider in sliders_of(desk.session.demo, state)}
        steps = bool(desk.session.document.steps)
        possible = {
            "points": has_points(state),
            "gif": bool(self._sliders),
            "handout": steps,
            "folder": steps,
        }
        kinds = {kind: text for kind, text in KINDS.items() if possible.get(kind, True)}
        self.choices = choices if choices.kind in kinds else structs.replace(choices, kind="png")
        self.controls: dict[str, Any] = {}
        self._rows: list[tuple[str, QWidget | QHBoxLayout]] = []
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(8)

        self._menu("kind", "", tr("What to write"), tr("The kind of file to write"), kinds)
        formats = {name: symbols(name.upper()) for name in FORMATS}
        self._menu("format", "format", tr("File format"), tr("The format of each figure"), formats)
        tip, whole = tr("The whole figure, or one of its panels"), {None: tr("Whole figure")}
        self._menu("panel", "panel", tr("Part"), tip, whole, self._choose_panel)
        labels = {name: slider.label for name, slider in self._sliders.items()}
        tip = tr("The slider that moves in the animation")
        self._menu("slider", "sweep", tr("Slider"), tip, labels, self._choose_slider)
        start = self._box("start", _SIDE, tr("First value"), self._type_sweep)
        end = self._box("end", _SIDE, tr("Last value"), self._type_sweep)
        self._pair("sweep", tr("From, to"), start, "→", end)
        tip = tr("The type is set to suit the size. On a tall page, panels go one above another")
        self._menu("preset", "size", tr("Page size"), tip, _SIZES, self._choose_preset)
        width = self._box("width", _SIDE, tr("Width in millimetres"), self._type_size)
        height = self._box("height", _SIDE, tr("Height in millimetres"), self._type_size)
        self._pair("size", tr("Millimetres"), width, "×", height)
        tip = tr("Pixels to the inch; in SVG and PDF, of shading only")
        self._row("dpi", tr("Resolution, dpi"), self._box("dpi", _DPI, tip, self._type_dpi))
        tip = tr("In greyscale, dashes and shapes tell the curves and classes apart")
        self._menu("theme", "theme", tr("Colours"), tip, _THEMES)
        self._menu("language", "", tr("Language"), tr("The language of the labels"), _LANGUAGES)
        name, tip = tr("Transparent background"), tr("Let the slide show through the figure")
        clear = self._described("transparent", QCheckBox(self._look.say(name)), name, tip)
        clear.clicked.connect(lambda on: self._change(transparent=on))
        self._form.addRow(clear)
        self._rows.append(("transparent", clear))
        self._display()

    @property
    def sweep(self) -> Sweep | None:
        """The one last chosen for this demo, or else the whole range of its first slider."""
        sweep = self.choices.sweeps.get(self._demo)
        if sweep and sweep.name in self._sliders:
            return sweep
        return next(map(self._whole_range, self._sliders), None)

    def list_panels(self, panels: Sequence[Panel]) -> None:
        for panel in panels:
            self.controls["panel"].addItem(self._look.say(panel.title) or panel.key, panel.key)
        self._display()

    def show_size(self, width: float, height: float) -> None:
        """That of a preset, which may depend on the number of panels."""
        for name, side in (("width", width), ("height", height)):
            if self.choices.preset in PRESETS and self.controls[name].value() != side:
                self.controls[name].show_value(side)

    def _change(self, **values: object) -> None:
        choices = structs.replace(self.choices, **values)
        if choices != self.choices:
            self.choices = choices
            self._display()
            self.changed.emit()

    def _choose_panel(self, key: str | None) -> None:
        self._change(panels=self.choices.panels | {self._demo: key})

    def _choose_slider(self, name: str) -> None:
        self._change(sweeps=self.choices.sweeps | {self._demo: self._whole_range(name)})

    def _whole_range(self, name: str) -> Sweep:
        return Sweep(name, self._fields[name].low or 0, self._fields[name].high or 0)

    def _type_sweep(self) -> None:
        start, end = (self.controls[name].value() for name in ("start", "end"))
        sweep = Sweep(self.controls["slider"].currentData(), start, end)
        self._change(sweeps=self.choices.sweeps | {self._demo: sweep})

    def _choose_preset(self, name: str) -> None:
        self._change(preset=name)

    def _type_size(self) -> None:
        width, height = (self.controls[name].value() for name in ("width", "height"))
        self._change(preset="custom", width=width, height=height)

    def _type_dpi(self) -> None:
        name = "gif_dpi" if self.choices.kind == "gif" else "dpi"
        self._change(**{name: round(self.controls["dpi"].value())})

    def _display(self) -> None:
        choices, controls, sweep = self.choices, self.controls, self.sweep
        options = choices.options(choices.kind, self._demo, self._look.language)
        values = structs.asdict(choices) | {"panel": options.panel, "slider": sweep and sweep.name}
        values["preset"] = choices.preset if choices.preset in PRESETS else "custom"
        for name, menu in controls.items():
            if isinstance(menu, QComboBox):
                menu.setCurrentIndex(max(0, menu.findData(values[name])))
        for name in ("width", "height", "dpi"):
            controls[name].show_value(getattr(options, name))
        if sweep:
            field = self._fields[sweep.name]
            for box, value in ((controls["start"], sweep.start), (controls["end"], sweep.end)):
                box.blockSignals(True)
                box.setDecimals(0 if field.whole else 6)
                box.setRange(field.low, field.high)
                box.setValue(value)
                box.blockSignals(False)
        controls["transparent"].setChecked(choices.transparent)
        for need, row in self._rows:
            self._form.setRowVisible(row, not need or need in APPLIES[choices.kind])

    def _described[W: QWidget](self, key: str, widget: W, name: Text, tip: Text) -> W:
        self.controls[key] = widget
        return self._look.described(widget, name, tip)

    def _row(self, need: str, label: Text, field: QWidget | QHBoxLayout) -> None:
        """It shows for the kinds of file that `need` applies to."""
        self._form.addRow(self._look.say(label), field)
        self._rows.append((need, field))

    def _menu(
        self,
        key: str,
        need: str,
        label: Text,
        tip: Text,
        options: Mapping[Any, Text],
        chosen: Callable[[Any], object] | None = None,
    ) -> None:
        menu = self._described(key, QComboBox(), label, tip)
        menu.setMaxVisibleItems(16)
        for value, text in options.items():
            menu.addItem(self._look.say(text), value)
        if chosen:  # its items may be of any length; the others set the width
            menu.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        choose = chosen or (lambda value: self._change(**{key: value}))
        menu.activated.connect(lambda _index: choose(menu.currentData()))
        self._row(need, label, menu)

    def _box(self, key: str, field: Field, name: Text, typed: Callable[[], object]) -> NumberBox:
        box = self._described(key, NumberBox(self._look, field, 0), name, name)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.valueChanged.connect(lambda _value: typed())
        return box

    def _pair(self, need: str, label: Text, first: QWidget, sign: str, second: QWidget) -> None:
        between = plain_label(wrap=False)
        between.setText(sign)
        between.setAlignment(Qt.AlignmentFlag.AlignCenter)
        row = filled(QHBoxLayout(), first, between, second, spacing=6)
        for index in (0, 2):
            row.setStretch(index, 1)
        self._row(need, label, row)

"""The window's language, theme and size of type, and the widgets' words that follow them."""

import html
from collections.abc import Callable

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QTranslator, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gui.spec.text import Language, Text, tr
from gui.spec.theme import THEMES, Theme
from gui.window.preferences import Preferences

SCALES = (0.7, 1.6)
SCREEN_THEMES = {
    "light": tr("Light theme"),
    "dark": tr("Dark theme"),
    "contrast": tr("High contrast"),
}


def as_tip(text: str) -> str:
    """Qt takes a tooltip with a tag in it for HTML, so it is always given as escaped HTML."""
    return f"<qt>{html.escape(text)}</qt>"


def as_caption(text: str) -> str:
    """For buttons and menus, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


class Look(QObject):
    changed = Signal()

    def __init__(self, language: Language) -> None:
        super().__init__()
        self.language = language
        self.theme: Theme = THEMES["light"]
        self.scale = 1.0
        self.em = 13  # the widgets' type in pixels; the window sets it from its own size
        self._bound: list[tuple[Callable[[str], object], Text]] = []
        self._qt_words = QTranslator(self)
        self._qt_words.load(
            "qtbase_ru", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        )
        self.set_language(language)

    @classmethod
    def recalled(cls, preferences: Preferences, language: Language | None) -> Look:
        """The language asked for, or the one last chosen, or the system's."""
        russian = QLocale.system().uiLanguages()[0].startswith("ru")
        chosen = preferences.recall("language", str, "ru" if russian else "en")
        look = cls(language or ("ru" if chosen == "ru" else "en"))
        theme = preferences.recall("theme", str, "light")
        look.set_theme(theme if theme in SCREEN_THEMES else "light")
        look.set_scale(preferences.recall("scale", float, 1.0))
        return look

    def remember(self, preferences: Preferences) -> None:
        preferences.remember("theme", self.theme.name)
        preferences.remember("scale", self.scale)

    def say(self, text: Text) -> str:
        return text.say(self.language)

    def bind(self, setter: Callable[[str], object], text: Text) -> None:
        """Set words now and after each change of language. For widgets that are never discarded."""
        self._bound.append((setter, text))
        setter(self.say(text))

    def describe(self, widget: QWidget, name: Text, tip: Text) -> None:
        self.bind(widget.setAccessibleName, name)
        self.bind(lambda words: widget.setToolTip(as_tip(words)), tip)

    def described[W: QWidget](self, widget: W, name: Text, tip: Text) -> W:
        """`describe` in the present language only, for widgets that are discarded or renamed."""
        widget.setAccessibleName(self.say(name))
        widget.setToolTip(as_tip(self.say(tip)))
        return widget

    def set_language(self, language: Language) -> None:
        self.language = language
        QLocale.setDefault(QLocale(language))
        QApplication.removeTranslator(self._qt_words)
        if language == "ru":
            QApplication.installTranslator(self._qt_words)
        for setter, text in self._bound:
            setter(self.say(text))
        self.changed.emit()

    def set_theme(self, name: str) -> None:
        self.theme = THEMES[name]
        self.changed.emit()

    def set_scale(self, scale: float) -> None:
        self.scale = round(min(max(scale, SCALES[0]), SCALES[1]), 2)
        self.changed.emit()

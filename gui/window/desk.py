"""What every part of the window works with."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from gui.window.banner import Banner
from gui.window.canvas import Canvas
from gui.window.errands import Errands
from gui.window.look import Look
from gui.window.preferences import Preferences
from gui.window.session import Session


@dataclass(frozen=True)
class Desk:
    window: QWidget
    session: Session
    look: Look
    canvas: Canvas
    banner: Banner
    errands: Errands
    preferences: Preferences

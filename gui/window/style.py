"""The widgets' colours and sizes, from the figure's theme and one size of type."""

from PySide6.QtGui import QColor, QPalette

from gui.scene.fonts import FAMILY
from gui.spec.theme import Color, Role, Theme, color_code
from resources import FOLDER


def palette(theme: Theme) -> QPalette:
    colors = QPalette(QColor(*theme.tint(Role.MUTED, 0.1)), QColor(*theme.tint(Role.MUTED, 0.07)))
    role = QPalette.ColorRole
    for roles, color in (
        ((role.Base, role.ToolTipBase, role.HighlightedText), theme.paper),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), theme.ink),
        ((role.Highlight, role.Accent), theme.color(Role.DATA)),
        ((role.PlaceholderText,), theme.tint(Role.INK, 0.5)),
    ):
        for each in roles:
            colors.setColor(each, QColor(*color))
    for each in (role.Text, role.WindowText, role.ButtonText):
        colors.setColor(QPalette.ColorGroup.Disabled, each, QColor(*theme.tint(Role.INK, 0.4)))
    return colors


def line_color(theme: Theme) -> Color:
    return theme.tint(Role.MUTED, 0.36 * theme.weight**2)


def sheet(theme: Theme, em: int) -> str:
    paper, ink = color_code(theme.paper), color_code(theme.ink)
    side, hover, chosen = (color_code(theme.tint(Role.MUTED, s)) for s in (0.07, 0.16, 0.26))
    line = color_code(line_color(theme))
    quiet, accent = color_code(theme.tint(Role.INK, 0.74)), color_code(theme.color(Role.DATA))
    warning = color_code(theme.tint(Role.CV, 0.2))
    tick = FOLDER / ("tick-dark.svg" if theme.name == "dark" else "tick-light.svg")
    pad, half, knob = round(0.6 * em), round(0.28 * em), 2 * round(0.55 * em)
    return f"""
        * {{ font-family: "{FAMILY}"; font-size: {em}px; }}
        #paper {{ background: {paper}; }}
        #side, #top {{ background: {side}; }}
        #top {{ border-bottom: 1px solid {line}; }}
        #notes {{ background: {paper}; border-top: 1px solid {line}; }}
        #quiet {{ color: {quiet}; font-size: {round(0.88 * em)}px; }}
        #prose {{ font-size: {max(12, round(0.94 * em))}px; }}
        #lead {{ font-size: {round(1.3 * em)}px; font-weight: bold; }}
        #script {{ font-size: {round(1.2 * em)}px; }}
        #banner {{ background: {warning}; }}
        QMenuBar {{ background: {side}; }}
        QMenuBar::item {{ padding: {half + 1}px {pad}px; background: transparent; }}
        QMenuBar::item:selected {{ background: {chosen}; }}
        QScrollArea {{ border: none; background: transparent; }}
        QTabBar::tab {{
            padding: {round(0.55 * em)}px {round(0.62 * em)}px; color: {quiet};
            border: none; border-bottom: 3px solid transparent;
        }}
        QTabBar::tab:selected {{ color: {ink}; border-bottom-color: {accent}; }}
        QTabBar::tab:hover, QTabBar::tab:focus {{ background: {hover}; }}
        QPushButton {{
            background: {paper}; border: 1px solid {line}; border-radius: {half}px;
            padding: {half + 1}px {pad}px;
        }}
        QPushButton:default {{ border-color: {accent}; }}
        QPushButton#flat, QPushButton#choice, QPushButton#fold {{
            background: transparent; border-color: transparent; padding: {half}px {half + 2}px;
        }}
        QPushButton#choice, QPushButton#fold {{ text-align: left; }}
        QPushButton#fold {{ color: {quiet}; padding-left: 0; }}
        QPushButton:hover, QPushButton#flat:hover,
        QPushButton#choice:hover {{ background: {hover}; }}
        QPushButton:pressed, QPushButton:checked, QPushButton#flat:checked,
        QPushButton#choice:checked {{ background: {chosen}; }}
        QPushButton:focus, QPushButton#flat:focus, QPushButton#choice:focus,
        QPushButton#fold:focus {{ border-color: {accent}; }}
        QComboBox {{ padding: {half}px {half + 2}px; }}
        QCheckBox {{ spacing: {half + 3}px; }}
        QCheckBox::indicator {{
            width: {knob - 8}px; height: {knob - 8}px; padding: 1px; border-radius: 3px;
            background: {paper}; border: 2px solid {quiet};
        }}
        QCheckBox::indicator:checked {{
            background: {accent}; border-color: {accent};
            image: url("{tick.as_posix()}");
        }}
        QCheckBox:focus {{ background: {hover}; }}
        QSlider {{ min-height: {knob + 4}px; }}
        QSlider::groove {{ height: 4px; background: {line}; border-radius: 2px; }}
        QSlider::sub-page {{ background: {accent}; border-radius: 2px; }}
        QSlider::handle {{
            width: {knob - 4}px; margin: -{knob // 2 - 2}px 0; border-radius: {knob // 2}px;
            background: {paper}; border: 2px solid {accent};
        }}
        QSlider::handle:focus, QSlider::handle:hover {{ background: {accent}; }}
        QAbstractSpinBox#value {{
            background: {paper}; border: 1px solid {line}; border-radius: {half}px;
            padding: {half - 2}px 2px;
        }}
        QAbstractSpinBox#value:focus {{ border-color: {accent}; }}
        QAbstractSpinBox#cell {{ background: {paper}; border: 1px solid {accent}; }}
        QProgressBar#thin {{ border: none; background: transparent; max-height: 4px; }}
        QProgressBar#thin::chunk {{ background: {accent}; }}
    """

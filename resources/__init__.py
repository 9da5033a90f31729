"""Translations, explanations, the built-in lecture and the icon."""

from pathlib import Path

FOLDER = Path(__file__).parent

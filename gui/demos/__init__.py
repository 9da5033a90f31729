"""A file per demo: its controls, its figure and its gestures."""

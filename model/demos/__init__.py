"""A file per demo: its Settings, its Result and its model class."""

"""Scenes and numbers -> files."""

import logging

# Their remarks on caches and font tables are nothing that a user can act on.
for _library in ("matplotlib", "fontTools"):
    logging.getLogger(_library).addHandler(logging.NullHandler())

"""The vocabulary in which demos are written. Nothing here knows Qt."""

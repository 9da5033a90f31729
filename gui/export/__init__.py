"""Scenes and numbers -> files."""

"""Data tables and lesson files."""

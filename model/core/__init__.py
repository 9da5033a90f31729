"""The mathematics, a file per idea."""

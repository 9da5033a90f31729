"""The mathematics, the settings of each demo, and files. Nothing here knows Qt."""

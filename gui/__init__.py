"""The window, the painters and the command line."""

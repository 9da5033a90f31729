"""Scene -> pyqtgraph, and the mouse -> gestures."""

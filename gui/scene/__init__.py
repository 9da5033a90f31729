"""Figure -> Scene: layout, geometry and style, settled once for both painters."""

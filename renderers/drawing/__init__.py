"""Drawing in general: a canvas in a fixed palette, shapes, text, and the file formats."""

"""The widget that shows a map, for the editor and for campaigns."""

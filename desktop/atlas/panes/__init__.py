"""The panes around the map editor's canvas."""

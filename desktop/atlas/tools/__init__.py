"""The tools of the map editor. Each is a small object with hooks for the mouse."""

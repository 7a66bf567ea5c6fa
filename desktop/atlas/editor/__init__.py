"""The map editor, for any document that holds a map."""

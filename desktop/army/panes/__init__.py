"""The panes around the roster."""

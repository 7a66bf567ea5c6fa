"""The window that every workspace plugs into."""

"""The `heerbann` command: a thin layer over what the window uses. Needs no display."""

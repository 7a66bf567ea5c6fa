"""A roster as its file has it: an immutable tree of forces and selections."""

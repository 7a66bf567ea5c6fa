"""The computer players of elements."""

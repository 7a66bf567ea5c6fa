"""A campaign's ending, and going back before it."""

"""The edits that change the shapes of provinces."""

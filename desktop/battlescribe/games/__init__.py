"""The games that the user has added: their dialog and their commands."""

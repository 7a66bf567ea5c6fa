"""The commands and dialogs by which both kinds of roster are printed, shared and compared."""

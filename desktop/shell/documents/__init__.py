"""An open document, and how it is opened, saved, watched and recovered."""

"""Maps in and out of the window: the dialogs for importing, exporting and printing."""

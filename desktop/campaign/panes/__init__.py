"""The panes beside the board, and the forms of orders."""

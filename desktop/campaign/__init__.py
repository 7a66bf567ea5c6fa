"""The campaign workspace: a board, its pieces, and the orders that move them."""

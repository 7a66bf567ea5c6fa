"""Where a campaign stands: its forces, its world and its chronicle."""

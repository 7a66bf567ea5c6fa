"""What the tools and the panes of a map editor share."""

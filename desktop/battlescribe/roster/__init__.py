"""The middle of the workspace: the header, the banners, and the tree with its commands."""

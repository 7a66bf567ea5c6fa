"""The window and the command line. They show things and decide no rule."""

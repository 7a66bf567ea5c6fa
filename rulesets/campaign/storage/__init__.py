"""The campaign's file, and the closed rounds that it keeps."""

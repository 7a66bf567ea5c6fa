"""What a picture of a map is built from, from the ground up."""

"""Orders by message: their wording, reading them, and carrying out a round from them."""

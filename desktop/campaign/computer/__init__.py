"""The computer's seats, playing alone, and advice."""

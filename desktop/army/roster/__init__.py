"""The roster in the middle: its heading, its table and the commands on its squads."""

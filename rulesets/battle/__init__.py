"""What all battles share: sides, the fight and its log, odds and simulation."""

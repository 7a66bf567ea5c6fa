"""Reads game data and rosters safely from files, folders and zips."""

"""Reads users' own data files."""

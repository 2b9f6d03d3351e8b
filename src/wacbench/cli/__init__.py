"""Argument parsing and messages."""

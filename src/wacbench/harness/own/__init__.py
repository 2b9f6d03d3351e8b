"""Brings users' own methods and data into a plan."""

"""Chooses K, or any other setting, on held-out rows and without labels."""

from wacbench.selection.search import Selection, select

__all__ = ["Selection", "select"]

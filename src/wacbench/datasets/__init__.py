"""Data sets: their cards, downloads, readers and the prepared store."""

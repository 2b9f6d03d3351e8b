"""A reproducibility benchmark for deep clustering."""

__version__ = "1.0.0"

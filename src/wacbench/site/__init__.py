"""The project's web site: the docs, and pages that are made from the cards and the reference."""

"""Runs a plan: what the Snakefile calls, and the one loop that does without Snakemake."""

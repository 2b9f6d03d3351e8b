"""A folder for each study: its trial, its scoring and its part of the report."""

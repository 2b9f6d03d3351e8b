"""From cards and suites to finished run records."""

"""DiWaC under other readings of what the paper leaves open."""

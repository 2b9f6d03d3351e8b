"""DiWaC+ without each of its parts."""

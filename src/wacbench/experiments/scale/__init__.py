"""DiWaC on rescaled data (section 3.6)."""

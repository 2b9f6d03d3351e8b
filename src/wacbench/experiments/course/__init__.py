"""DiWaC's objective and accuracy along training."""

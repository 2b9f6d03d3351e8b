"""DiWaC's objective for the true classes, each method's partition and shuffled labels."""

"""Three of the sweep's best readings, over seeds."""

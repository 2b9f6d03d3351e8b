"""Classes that were submitted to the leaderboard. Each is run just as a user's class is."""

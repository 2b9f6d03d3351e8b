"""The functions that the cards in experiments/ name. Each runs one trial."""

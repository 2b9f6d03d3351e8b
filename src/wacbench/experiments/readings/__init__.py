"""The three best readings of the sweep, over seeds and from the cards' start."""

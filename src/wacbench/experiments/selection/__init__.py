"""What each rule picks for K (sections 2.4 and 3.5, Figure 5)."""

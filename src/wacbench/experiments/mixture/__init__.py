"""A Gaussian mixture fitted by Wasserstein distance (Figures 3 and 4)."""

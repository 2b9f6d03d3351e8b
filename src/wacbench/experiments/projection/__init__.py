"""Two moons through PCA, kernel PCA and an auto-encoder (background chapter, Figures 6 to 9)."""

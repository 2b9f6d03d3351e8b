"""Three Moons and Various 2D (Figures 6 and 7)."""

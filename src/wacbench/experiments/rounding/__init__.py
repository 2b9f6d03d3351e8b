"""How far other rounding alone moves AE+GMM, seed by seed."""

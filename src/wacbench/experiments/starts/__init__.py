"""How the start of EM and its variance floor move AE+GMM and GMM."""

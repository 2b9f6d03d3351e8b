"""Networks and the one training loop. Imports only torch, NumPy, SciPy and scikit-learn."""

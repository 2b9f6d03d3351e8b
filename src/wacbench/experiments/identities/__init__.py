"""The outlier example, Eq. 40, scaling, and k-means as optimal transport."""

"""The regression gate: for users' estimators, for wacbench's own, and for the reference."""

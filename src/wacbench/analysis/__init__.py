"""From predictions to scores, the reference results and the regression gate."""

"""GeWaC with learned proportions (section 2.5)."""

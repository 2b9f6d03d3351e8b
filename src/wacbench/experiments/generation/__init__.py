"""GeWaC's generated digits (Figure 8)."""

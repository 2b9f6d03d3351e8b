"""Rules for an unknown K, by the partition that each picks."""

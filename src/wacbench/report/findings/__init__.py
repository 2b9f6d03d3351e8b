"""The verdicts, tables and figures beyond Table 1: one module for each part of the paper."""

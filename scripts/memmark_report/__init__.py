"""memmark_print: one reader, one model, and one module for each output."""

VERSION = "1.0.0"

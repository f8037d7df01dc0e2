"""memmark_print: one reader, one model, and one module for each output."""

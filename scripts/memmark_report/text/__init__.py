"""The reports that are read in a terminal."""

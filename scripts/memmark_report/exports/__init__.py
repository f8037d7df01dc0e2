"""Formats that other programs read: spreadsheets, flame graphs, pprof and Perfetto."""

"""--format=html: one page that needs no network, no server and no other file."""

"""What the tests that record programs share."""

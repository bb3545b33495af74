"""What the command line does with a War campaign."""

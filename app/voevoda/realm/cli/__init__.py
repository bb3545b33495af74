"""What the command line does with a Realm campaign."""

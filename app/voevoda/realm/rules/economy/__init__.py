"""What cities make, eat, pay and learn in a turn."""

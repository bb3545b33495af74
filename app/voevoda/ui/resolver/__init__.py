"""The parts of the Resolve workspace that both rule sets share."""

"""What every rule set's campaign shares: the log, its drafts, undo and correction. It knows no rule set."""

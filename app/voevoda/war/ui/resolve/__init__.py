"""The Resolve workspace: watching a turn, overruling it, committing it, and putting the past right."""

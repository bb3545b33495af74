"""The Print workspace: what to print, for whom, and on what paper."""

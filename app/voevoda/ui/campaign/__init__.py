"""What an open campaign has in the window under any rules: a session, a screen and its workspaces."""

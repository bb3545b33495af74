"""Undo, for a test that has a campaign of either rule set and no window."""


def undo_last_act(campaign):
    """Take back the current turn's last act, if it has any."""
    if acts := campaign.draft.acts:
        campaign.undo_act(len(acts) - 1)

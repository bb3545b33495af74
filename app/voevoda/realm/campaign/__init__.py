"""A campaign under the Realm rules: its log, the turn that is being entered, and its history."""

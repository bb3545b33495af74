"""A campaign under the Realm rules."""

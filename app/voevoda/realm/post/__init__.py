"""The post office: what Realm does with a mailbox. Nothing here is loaded for a game that has none."""

"""The rules of Realm, the empire game by mail. They know no files, no clock and no chance but the campaign's seed."""

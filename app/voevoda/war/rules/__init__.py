"""The rules of War. They know no Qt, no SQL, no clock and no chance. Rule ids are those of docs/rules.md."""

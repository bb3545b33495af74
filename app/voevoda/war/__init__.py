"""The War rules. Pure: no Qt, no SQL, no clock and no chance. Rule ids are those of docs/rules.md."""

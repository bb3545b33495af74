"""The sectors as a table of text, which can be typed into, or pasted from a spreadsheet."""

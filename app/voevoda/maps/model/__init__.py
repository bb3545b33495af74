"""What a map is: sectors and links for the rules, and a mesh of shapes for the editor and the painter."""

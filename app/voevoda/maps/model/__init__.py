"""What a map is: sectors and links for the rules, and a mesh of shapes for the editor and the painter.

`board`, `grid` and `geometry` are imported at every start, so they must not load shapely, numpy, scipy or networkx.
"""

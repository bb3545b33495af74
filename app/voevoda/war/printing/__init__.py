"""War's papers: what there is to print, and how it becomes pages and files."""

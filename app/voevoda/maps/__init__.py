"""Maps of provinces, counties and sea sectors: their model, edits, checks, generator and file formats."""

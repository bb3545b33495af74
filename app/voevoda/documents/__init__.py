"""The model of a document, and its layout as pages, HTML and text. It knows no rule set."""

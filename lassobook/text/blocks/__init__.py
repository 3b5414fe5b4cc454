"""The `:::` blocks: statements, figures, labs, glossaries and questions."""

"""GP's own tools, forms and odds in the editor."""

"""What follows from the model. Each result is computed on demand, once for a subject."""

"""Derives what a description lacks from its geometry: inertials and collision shapes."""

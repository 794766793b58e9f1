"""Reads mesh files. Only `mesh` and `reader` may be imported without loading numpy."""

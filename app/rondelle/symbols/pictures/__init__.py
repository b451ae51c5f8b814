"""Rasters, SVGs, art and photos, and how each gets its outline."""

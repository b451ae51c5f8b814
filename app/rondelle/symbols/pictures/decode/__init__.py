"""Read picture files: rasters, SVG and PDF."""

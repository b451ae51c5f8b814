"""Where symbols come from: files, zips, lists and the library."""

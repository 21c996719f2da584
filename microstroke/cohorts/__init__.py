"""Outside tables, as people save them, turned into cases."""

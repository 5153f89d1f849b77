"""A drive's papers and picture. They are slow to load, so import them only to make one."""

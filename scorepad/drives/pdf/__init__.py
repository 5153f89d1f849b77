"""A drive's sheets and picture, drawn. They are slow to load, so import them only to make one."""

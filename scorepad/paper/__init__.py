"""The score sheet, the blank sheet, the wall sheet and the result's picture."""

#!/bin/sh
# For a Mac: double-click this file.
exec python3 "$(dirname "$0")/start.py" "$@"

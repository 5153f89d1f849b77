"""A pad: what it holds, its tables, and the one way to change it (`editing.py`)."""

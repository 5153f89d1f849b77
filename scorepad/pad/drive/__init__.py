"""A pad's whist drives, and what each action does to one. They stand beside its rubbers."""

"""What a pad holds, and what each action does to it. It needs no database and no clock."""

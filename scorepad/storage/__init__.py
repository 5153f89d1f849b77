"""The operations on a pad. Each locks it, asks `pad` what to do, and saves that."""

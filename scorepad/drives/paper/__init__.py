"""What a drive's sheets say. The templates and `drives/pdf/` both draw from these."""

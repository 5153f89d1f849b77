"""What a drive's sheets say. The templates and `reports/pdf/drive/` both draw from these."""

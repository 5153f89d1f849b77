"""The sheets as PDF. ReportLab is slow to load, so import these modules only to make one."""

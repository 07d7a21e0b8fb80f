"""Each system's sheets, attack fields and options."""

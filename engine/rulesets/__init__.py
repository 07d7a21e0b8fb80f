"""The built-in rulesets. They are found by entry point, exactly as plug-ins are."""

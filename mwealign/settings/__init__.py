"""Every option, declared once with its default and its help."""

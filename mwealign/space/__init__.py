"""What a space holds, and how it is stored."""

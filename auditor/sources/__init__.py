"""Evidence from elsewhere, turned into trace events."""

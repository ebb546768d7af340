"""What all recorders share: sessions, the life of a call, and watching code without changing what it does."""

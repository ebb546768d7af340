"""Runtime traces: their events, how they are written and read, and the ACK rules that judge them."""

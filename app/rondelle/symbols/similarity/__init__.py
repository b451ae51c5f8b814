"""What a player could confuse: copies, look-alikes, and symbols that match when one is turned."""

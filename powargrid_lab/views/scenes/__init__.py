"""What there is to see, as plain data that both matplotlib and the canvas draw."""

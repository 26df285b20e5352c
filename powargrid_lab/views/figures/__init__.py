"""Still pictures and plots, drawn by matplotlib."""

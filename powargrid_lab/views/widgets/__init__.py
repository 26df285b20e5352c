"""The kernel's half of each live widget. The browser's half is in `web/`."""

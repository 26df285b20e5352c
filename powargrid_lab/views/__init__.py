"""Pictures: one description of a scene, drawn by matplotlib and by the canvas."""

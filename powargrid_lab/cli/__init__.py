"""The `powargrid` command, the workspace that it fills, and the doctor."""

"""The box as a process: its helpers, its service, its lock, its heap and its output."""

"""The built-in screens, and the shell that mounts a small component."""

"""One module for each command or group of commands. `cli.main` loads them all, so they import little."""

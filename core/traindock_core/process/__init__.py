"""Running work in supervised child processes, and what every long-running command shares."""

"""Run work in supervised child processes, and provide what every long-running command shares."""

"""Questions about this machine: its cores, its disks and its addresses."""

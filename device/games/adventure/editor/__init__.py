"""The adventure editor: what its phone page draws, and how that becomes a file and comes back from one."""

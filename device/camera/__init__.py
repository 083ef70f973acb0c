"""The camera and the vision code, in a process of their own. `supervisor.Camera` starts it."""

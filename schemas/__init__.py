"""The shapes of everything sent or stored. Imports nothing else of ours."""

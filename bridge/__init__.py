"""Everything that touches the world: sockets, storage, files and the command line."""

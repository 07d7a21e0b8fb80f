"""One table's state and commands. It is synchronous and knows no socket: what it has to say goes in an outbox."""

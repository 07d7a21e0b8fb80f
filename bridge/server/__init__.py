"""The network side: connections, the batches that they are answered in, and the pages that are served."""

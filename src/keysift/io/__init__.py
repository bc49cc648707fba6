"""Reading documents, datasets and runs, and writing results."""

"""One reader for each corpus. All of them yield the same manifest."""

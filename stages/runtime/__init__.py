"""What all the stages lean on: threads, progress, seeds, vector lanes, text files and downloads."""

"""What is saved, and the file that holds it."""

"""The files in pages/: which are pages, their front matter, and their places in the book."""

"""What authors bring from other tools.

Pandoc's and GitHub's forms are second spellings of our own (spellings.py). The syntax of any
other tool is a mistake, with advice on what to write (foreign.py).
"""

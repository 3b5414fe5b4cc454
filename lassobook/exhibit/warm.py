"""Altair finishes loading as it makes its first chart. Importing this makes one, for every fork."""

import altair

from lassobook.authors.installation import installation_stats, library_stamp
from lassobook.exhibit.shortcuts import shortcuts
from lassobook.text import inline, plain

inline("'$x$'")  # Its patterns are slow to compile.
plain("$x$")
library_stamp()  # Or each would read every library's list of files.
installation_stats()
with shortcuts():
    altair.Chart(altair.NamedData("rows")).mark_point().encode(x="x:Q").to_dict(validate=False)

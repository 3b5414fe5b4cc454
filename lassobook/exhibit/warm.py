"""Altair finishes loading as it makes its first chart. Importing this makes one, for every fork."""

import altair

from lassobook.exhibit.shortcuts import shortcuts

with shortcuts():
    altair.Chart(altair.NamedData("rows")).mark_point().encode(x="x:Q").to_dict(validate=False)

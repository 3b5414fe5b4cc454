"""Altair finishes loading as it makes its first chart. Importing this makes one, for every fork."""

import altair

altair.Chart(altair.NamedData("rows")).mark_point().encode(altair.X("x:Q")).to_dict()

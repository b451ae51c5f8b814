"""Read word lists as people have them, into tables whose columns have roles.

`tables` turns a file into rows of text. `list_parser` turns the rows into a `Table`, with the help of `sections`,
`separators`, `header_row`, `anki` and `roles`. `cells` then says which forms each cell asks for.
"""

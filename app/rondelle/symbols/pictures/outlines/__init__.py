"""The kinds of outline. Each of `whole`, `plain_background`, `drawing`, `sticker` and `frame` has one `outline`."""

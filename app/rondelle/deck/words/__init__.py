"""A deck's words: which are printed and how, what they mean, and the library's pictures for them."""

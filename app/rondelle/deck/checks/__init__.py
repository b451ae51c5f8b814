"""Checks that find what a user should know about a deck before printing it.

A check is a function from a settled deck to `Problem`s. To add one, give it a `Kind` in problems.py, write it in the
module for its subject, and list it in `preflight.CHECKS`.

    game.py         the rule of the game, and who sits out
    look_alikes.py  what players would take for a match; they are found by the package deck/alike/
    review.py       symbols that the user should look at: doubtful cut-outs, guesses, missing names
    unmarked.py     words that an earlier release left without a mark for which way is up
    pieces.py       pictures in pieces far apart, which would pass for several symbols
    faces.py        group photos whose faces would print too small
    legibility.py   symbols that would print too small, blurred or invisible
    backs.py        the picture on the backs
    printing.py     settings that will not print as the user expects

acceptance.py keeps what the user has accepted from being raised again.

card_lists.py stands apart: it reads a list of cards from a file, for `rondelle check`.
"""

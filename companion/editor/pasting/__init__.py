"""Reads tables, rosters and sign-up lists that are pasted or uploaded.

Each is read in two steps. A `…_guessing` module lays the text out as a `Grid`, with a role for each column
and line, and a question wherever it is unsure. The user may change all of that. Then `tables`, `rosters` or
`sign_ups` reads the grid as its roles say.
"""

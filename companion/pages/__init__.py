"""The pages that the server and the phone both serve. Nothing here knows a web framework.

Start at `routes.py`, which gives the function that answers each address.
"""

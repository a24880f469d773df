"""The builder's pages: a draft's overview, and the forms that change it."""

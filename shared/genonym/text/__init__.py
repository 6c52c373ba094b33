"""Tokens, sentences, name spellings and abbreviation definitions."""

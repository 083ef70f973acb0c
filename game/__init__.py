"""The rules of both games, and the table around them."""

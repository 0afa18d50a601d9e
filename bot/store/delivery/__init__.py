"""Where games are shown, and the posts that show them."""

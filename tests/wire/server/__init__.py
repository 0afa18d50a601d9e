"""What the bot posts in a server unasked, on the stand-in."""

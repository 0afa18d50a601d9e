"""The real process against a stand-in for Discord, over loopback sockets."""

"""Scenes to pictures and text. Imports nothing from the bot."""

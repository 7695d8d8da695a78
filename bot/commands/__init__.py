"""Slash commands, buttons and DMs. They parse, call the service and show the answer."""

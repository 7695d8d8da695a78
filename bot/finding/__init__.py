"""How people come to a battle: the bot's greeting, and their standing offers."""

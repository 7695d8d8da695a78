"""The computer captain. It sees one side's View, and gives its orders as text, like any player."""

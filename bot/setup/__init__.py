"""The set-up panel, on which an organiser changes the terms of a lobby or a sign-up, and saves them."""

"""Each changes a match and notes what happened, without a word of wording."""

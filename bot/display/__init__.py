"""Words, menus and pictures, made from views and facts alone."""

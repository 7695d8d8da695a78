"""What is said about a match. Every writer here is handed `model.views` alone."""

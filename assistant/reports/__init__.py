"""What a class got wrong, how it is getting on, and what to teach next."""

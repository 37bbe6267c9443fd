"""What time adds: motion, hands, and each card's history."""

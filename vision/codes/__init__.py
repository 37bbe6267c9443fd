"""Find the QR codes in a frame, align them, and match or decode them."""

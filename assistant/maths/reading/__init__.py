"""Card text in; faces and trees out."""

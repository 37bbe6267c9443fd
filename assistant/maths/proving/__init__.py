"""Trees in; proofs and witnesses out."""

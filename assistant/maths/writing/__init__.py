"""Trees and faces in; symbols, words and speech out."""

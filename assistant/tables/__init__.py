"""Running tables: camera -> referee -> log -> subscribers."""

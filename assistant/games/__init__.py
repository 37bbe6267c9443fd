"""Pure rules: a round's state is a fold over its log of public events."""

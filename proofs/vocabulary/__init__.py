"""The symbols, definitions and instances that the whole paper shares."""

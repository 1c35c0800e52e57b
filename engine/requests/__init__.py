"""What the window and the command line both ask of the engine: frozen requests, and the functions that answer them."""

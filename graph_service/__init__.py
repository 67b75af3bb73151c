"""The jobs of the product, and the thin API and command line over them."""

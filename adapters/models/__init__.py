"""Language models: a provider-neutral interface, its providers, the reply cache and the spending cap."""

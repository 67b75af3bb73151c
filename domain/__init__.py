"""The vocabulary of Whel Graph. No I/O."""

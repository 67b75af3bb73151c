"""The command-line edge. Modules here import anything heavy inside the command that needs it."""

"""What a systematic review holds, and what follows from it by rule. No I/O."""

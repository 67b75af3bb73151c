"""What people said: plain text, SRT, WebVTT and audio."""

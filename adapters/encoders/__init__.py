"""Pretrained text models that run on this machine. Their libraries are the optional extra `grounding`."""

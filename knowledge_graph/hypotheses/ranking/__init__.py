"""The ranking by lines of evidence. It knows ids and numbers alone, so one code serves and is evaluated."""

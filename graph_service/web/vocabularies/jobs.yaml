# vocabulary: {code: [label, meaning]}
job_state:
  queued: [Waiting]
  running: [Running]
  succeeded: [Done]
  failed: [Failed]
  cancelled: [Cancelled]

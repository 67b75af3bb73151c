# vocabulary: {code: [label, meaning]}
role:
  reader: [Reader, "May read everything, run queries and save claims."]
  curator: [Curator, "May also decide, work on systematic reviews, check claims and start jobs."]
  admin: [Admin, "May also add, change and remove people."]

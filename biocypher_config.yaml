# How BioCypher writes the graph. Whel Graph chooses the schema file and the output folder itself.
biocypher:
  dbms: neo4j          # the files that neo4j-admin imports; the embedded store reads the same ones
  offline: true
  strict_mode: true    # every node and edge must name its source, version and licence
  head_ontology: null  # one label a node, and no download; schema_config.yaml names each Biolink class

neo4j:
  file_format: parquet
  labels_order: Leaves
  edge_labels_order: Leaves
  # These shape the bulk-import call that is written into each snapshot.
  database_name: neo4j
  wipe: false          # true lets the call overwrite an existing database, and all that is in it
  import_call_bin_prefix: bin/

# Neo4j, a one-off build, and the API. Set WHEL_NEO4J_PASSWORD and WHEL_API_TOKEN first; neither has a default.
# WHEL_BUILD_OPTIONS names what to build, from files under /data, which is the folder WHEL_DATA. Without it the graph
# that is there stays, and only an empty workspace gets the example.
name: whel-graph

x-whel: &whel
  build: .
  volumes:
    - workspace:/workspace
    - ${WHEL_DATA:-./data}:/data:ro
  environment:
    WHEL_NEO4J_URI: bolt://neo4j:7687
    WHEL_NEO4J_USER: neo4j
    WHEL_NEO4J_PASSWORD: ${WHEL_NEO4J_PASSWORD:?set it to a secret of 8 or more characters, with no slash}
    WHEL_API_TOKEN: ${WHEL_API_TOKEN:?set it to a long secret}
    WHEL_CONFIG_DIR: /data
    # These are passed on from your shell or .env file, where they are set. See docs/reference/settings.md.
    WHEL_ALLOWED_HOSTS:
    WHEL_CORS_ORIGINS:
    WHEL_MAX_BODY_BYTES:
    WHEL_PUBLIC_READS:
    WHEL_SESSION_HOURS:
    WHEL_LOG_FORMAT:
    WHEL_LOG_LEVEL:
    WHEL_CYPHER_MAX_BYTES:
    WHEL_CYPHER_MAX_ROWS:
    WHEL_CYPHER_MEMORY_MIB:
    WHEL_CYPHER_SECONDS:
    WHEL_CYPHER_WORKERS:
    WHEL_HTTP_ATTEMPTS:
    WHEL_HTTP_MAX_REPLY_BYTES:
    WHEL_HTTP_MAX_WAIT_SECONDS:
    WHEL_HTTP_TIMEOUT_SECONDS:
    WHEL_HTTP_WAIT_SCALE:
    WHEL_CONTACT_EMAIL:
    WHEL_NCBI_API_KEY:
    WHEL_OPENFDA_API_KEY:
    WHEL_SEMANTIC_SCHOLAR_API_KEY:
    ANTHROPIC_API_KEY:
    ANTHROPIC_BASE_URL:
    WHEL_MODEL:
    WHEL_MODEL_CONCURRENCY:
    WHEL_MODEL_COST_CAP:
    WHEL_MODEL_EFFORT:
    WHEL_MODEL_INPUT_PRICE:
    WHEL_MODEL_OUTPUT_PRICE:
    WHEL_MODEL_OUTPUT_TOKENS:
    WHEL_MODEL_POLL_SECONDS:
    WHEL_MODEL_TOKEN_CAP:
    OPENAI_API_KEY:
    OPENAI_BASE_URL:
    WHEL_OPENAI_MODEL:
    WHEL_WHISPER_MODEL:
    WHEL_SEX_DIFFERENCES:
    WHEL_CITATION_CACHE_DAYS:
    WHEL_EMBEDDING_MODEL:
    WHEL_ENTAILMENT_MODEL:

services:
  neo4j:
    image: neo4j:5.26-community
    user: "7474:7474"
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${WHEL_NEO4J_PASSWORD:?set it to a secret of 8 or more characters, with no slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j:/data
    healthcheck:
      test: ["CMD-SHELL", 'cypher-shell -u neo4j -p "$${NEO4J_AUTH#neo4j/}" "RETURN 1"']
      interval: 10s
      timeout: 10s
      retries: 10
      start_period: 60s

  build:
    <<: *whel
    command: build ${WHEL_BUILD_OPTIONS:---example --if-empty}
    healthcheck:
      disable: true
    depends_on:
      neo4j:
        condition: service_healthy

  api:
    <<: *whel
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz', timeout=4)"]
      interval: 10s
      timeout: 5s
      start_period: 120s
    depends_on:
      neo4j:
        condition: service_healthy
      build:
        condition: service_completed_successfully

volumes:
  neo4j:
  workspace:

"""Neo4j's Cypher, translated for the embedded engine.

kglite reads most Cypher, but answers some of it differently, and says nothing. So it never sees an analyst's text.
The query is parsed, each expression gets a type, and only forms that give Neo4j's answer are written out. The rest
is refused, with a way to write it. tests/knowledge_graph/cypher/test_dialect.py compares the result with Neo4j.
"""

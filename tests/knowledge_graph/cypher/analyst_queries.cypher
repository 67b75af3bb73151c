// One query a line. Each must give Neo4j's rows on any graph; those with a last ORDER BY must give its order too.

// Values and operators
RETURN 1 < 2 < 3, -2 ^ 2, 2 ^ 3 ^ 2, 7 / 2, -7 / 2, 7 % -3, 7.5 % 2, .5 + 1e2, 0x1F, 0o17, 1 - -1, 2.0 / 0.0, -1 / 0.0
RETURN 9007199254740993, -9223372036854775808, 9007199254740993 - 1, [1] + null, null + [1], 1 + [2], [1] + [[2]], 'a' + 1 + 1.5, 1 + 1 + 'a', 'a' || 'b'
RETURN 1 IN [2, null], null IN [], [1] IN [[1.0]], 1 = 1.0, '1' = 1, '1' < 1, [1, 2] < [1, 3], {a: 1} = {a: 1.0}, {a: null} = {a: null}, true XOR null, true > false
RETURN 'it\'s "x"\t\u00e9\\', "\ud83d\ude00", size('\ud83d\ude00é'), reverse('[1,2]'), reverse([1, 2]), '[1]' + 'x'
RETURN round(-2.5), round(2.5), round(-0.4), round(7), round(1.005, 2), round(-2.675, 2), round(0.285, 2), round(-2.5, 0), round(-2.5, 0, 'HALF_UP'), round(1234.5678, 1), round(5, 2), round(null, 1), round(-0.001, 2)
RETURN toString(0.00075), toString(-1.5e7), toString(1e7), toString(123456789.125), toString(0.001), toString(1e-7), toString(4.0), toString(true), toString(12), 'p=' + 0.0001
RETURN toInteger('2.7'), toInteger('x'), toInteger(-2.7), toInteger(true), toFloat(' 3 '), toFloat('inf'), toFloat('1d'), toFloat('.5'), toFloat(3), toBoolean('TRUE'), toBoolean(0), toBoolean('no')
RETURN toIntegerOrNull([1]), toFloatOrNull(true), toStringOrNull({a: 1}), toBooleanOrNull(1.5), toIntegerList(['1', 2.5, null, [1]]), toStringList([1, 0.0001, true]), toFloatList(['1.5', 'x'])
RETURN log(0), log10(1000), exp(1) = e(), sqrt(4), abs(-3), abs(-3.0), sign(-0.5), ceil(1), floor(-1.5), atan2(1, 2), degrees(pi()), isNaN(1.0), haversin(1)
RETURN isEmpty(''), isEmpty([]), isEmpty({}), isEmpty({a: 1}), isEmpty(null), nullIf(1, 1), nullIf(1, 2), coalesce(null, null), char_length('ab'), lower('A'), upper('ß'), btrim(' a ')
RETURN substring('héllo', 1, 2), substring('ab', 5), left('ab', 9), right('abc', 0), split('a,b,,', ','), split('ab', ''), replace('aba', 'a', ''), trim('  a '), ltrim(' a '), rtrim(' a ')
RETURN [1, 2, 3][-1], [1, 2, 3][1..], [1, 2, 3][..-1], [1, 2, 3][null..2], [1][5], range(5, 0, -2), range(3, 1), head([]), last([1]), tail([]), {a: [1, {b: 2}]}.a[1].b, {a: 1}['a']
RETURN 'a\rb' =~ 'a.b', 'a\nb' =~ '(?s)a.b', 'é' =~ '\\w', 'É' =~ '(?i)é', 'É' =~ '(?iu)é', 'ab' =~ 'a|ab', '٣' =~ '\\d', 'a.b' =~ '\\Qa.b\\E', '<a>' =~ '\\<a\\>', 'a-1' =~ '[\\w-]+', 'a b' =~ '.*\\bb', 'a1' =~ '\\p{L}\\D?[^\\D]'
UNWIND ['a.*', '(?i).*B', 'x|ab', '(a|b)+'] AS pattern RETURN pattern, 'ab' =~ pattern
UNWIND [1, 2, 5, null] AS x RETURN x, CASE x WHEN 1, 2 THEN 'low' WHEN > 3 THEN 'high' WHEN IS NULL THEN 'none' END AS band, CASE x WHEN null THEN 1 ELSE 0 END AS never
UNWIND [1, 1.5, 'a', true, null] AS x RETURN x IS :: INTEGER, x IS :: STRING NOT NULL, x IS NOT :: FLOAT, valueType(x), toString(x)
RETURN date('2026-01-31') + duration({months: 1}) AS d, date({year: 2020, month: 2, day: 3}).month, duration.inDays(date('2026-01-31'), date('2026-03-05')).days, toString(date('2026-01')), duration({years: 1, weeks: 1}), date('2026-01-02') < date('2026-02-01')
WITH {labels: ['x'], properties: {}, id: 1, `a b`: 2, nodes: [], relationships: []} AS m RETURN m, m.`a b`, m {.id, z: 1} AS x, m {.*, id: 2} AS y, size(keys(m)), 'a b' IN keys(m), [k IN ['id', 'a b', 'no'] | m[k]]
RETURN reduce(s = 0, x IN [1.5, 2] | s + x), reduce(s = [], x IN [[1], [2, 3]] | s + x), reduce(m = {n: 0}, x IN [1, 2] | {n: m.n + x}), any(x IN [null, 1] WHERE x = 2), single(x IN [1, 1] WHERE x = 1), none(x IN [] WHERE x), [x IN null | x]
UNWIND '[1,2]' AS x UNWIND 5 AS y RETURN x, y
UNWIND [[1, 2], 3, null] AS x UNWIND x AS y RETURN y

// Grouping, DISTINCT and order
UNWIND [1, 1.0, 2.5, null, 2.5] AS x RETURN count(DISTINCT x), sum(DISTINCT x), avg(DISTINCT x), collect(DISTINCT x), collect(DISTINCT {n: x}), count(x), min(x), max(x)
UNWIND [1, 1.0, 2, null] AS x RETURN x, count(*) AS n
UNWIND [1, 1.0, 2, null] AS x RETURN DISTINCT x, [x], {n: x}
RETURN 1 AS a UNION RETURN 1.0 AS a
RETURN 1 AS a, 2 AS b UNION ALL RETURN 1 AS b, 2 AS a
UNWIND [] AS x RETURN count(*), sum(x), avg(x), collect(x), stDev(x), stDevP(x), min(x), percentileCont(x, 0.5), percentileDisc(x, 0.5)
UNWIND [] AS x RETURN 'key' AS k, count(*)
UNWIND [7] AS x RETURN stDev(x), stDevP(x), percentileCont(x, 0.3)
UNWIND [1, 2, 3, 4, 10] AS x RETURN stDev(x), stDevP(x), percentileCont(x, 0.3), percentileCont(x, 0.5), percentileDisc(x, 0.41), percentileDisc(x, 0), percentileCont(x, 1)
UNWIND [3, 2, 1] AS x RETURN count(*) + 1, collect(x)[0], [y IN collect(x) | y + 1], CASE WHEN count(*) > 1 THEN 1 END, {a: sum(x)}, toFloat(sum(x)) / count(*)
UNWIND [3, 2, 1] AS x WITH x ORDER BY x LIMIT 2 WHERE x > 1 RETURN x
UNWIND [3, 2, 1] AS x WITH x + 1 AS y WHERE x > 1 RETURN y
UNWIND [3, 2, 1] AS x WITH -x AS x ORDER BY x RETURN collect(x)
UNWIND [3, 2, 1] AS x RETURN x AS a, x AS b, x % 2 AS x ORDER BY x, a
UNWIND [{a: 1}, [], ['a'], 'b', 'B', 'é', true, -2.5, 2, null] AS x RETURN x ORDER BY x DESC
MATCH (d:Drug) RETURN coalesce(d.max_phase, 4) AS phase, count(*) AS n, count(*) * 100 / 7 AS share ORDER BY n DESC, phase LIMIT 0
MATCH (d:Drug)-[:TARGETS]->(g) RETURN g.name, count(*) ORDER BY count(*) DESC, g.name LIMIT 5
MATCH (d:Drug)-[:TARGETS]->(g) RETURN g {.name} AS gene, count(d) AS n ORDER BY n DESC, gene.name SKIP 1 LIMIT 1 + 2
MATCH (d:Drug)-[:TREATS]->(c) RETURN c, count(*) AS n ORDER BY c.name
MATCH (d:Drug)-[:TREATS]->(c) WITH c, count(*) AS n WHERE n > 0 AND c.slug <> 'pcos' RETURN c.slug, n + COUNT { (c)<-[:STUDIED_FOR]-() }
MATCH (c:Condition) WHERE c.slug IS NOT NULL ORDER BY c.slug LIMIT 2 RETURN c.slug
MATCH (c:Condition {slug: 'pcos'})<-[t:TREATS]-(d) WITH *, d.name AS name RETURN *
MATCH (g:Gene)-[a:ASSOCIATED_WITH]->(c) WITH c, g, a ORDER BY a.score DESC, g.id WITH c, collect([g.name, a.score])[..2] AS best UNWIND best AS pair WITH c, pair WHERE pair[1] > 0.1 RETURN c.name, toLower(pair[0]), round(pair[1], 3)
MATCH (g:Gene)-[a:ASSOCIATED_WITH]->(c) WITH c, g, a ORDER BY a.score DESC, g.id RETURN c.name, head(collect({gene: g.name, score: a.score})) AS best, round(avg(a.score), 3), percentileCont(a.score, 0.5), stDev(a.score)
MATCH (g:Gene)-[a:ASSOCIATED_WITH]->(c) WITH g, a, c ORDER BY a.score DESC, a.id WITH DISTINCT g.name AS name LIMIT 5 RETURN collect(name)
MATCH (g:Gene)-[a:ASSOCIATED_WITH]->(c) RETURN floor(a.score * 10) / 10 AS bin, count(*) AS n, sum(a.literature), max(a.clinical) ORDER BY bin
MATCH (g:Gene)-[a:ASSOCIATED_WITH]->(c) RETURN g.name + ' (' + a.score + ')', toString(round(a.score, 4))
MATCH (s:Signal) RETURN s.tier, count(*), avg(s.score), sum(CASE WHEN s.illustrative THEN 1 ELSE 0 END), sum(size(s.notices))

// Properties and labels that kglite would invent or hide
MATCH (g:Gene {name: 'ESR1'}) RETURN g, g.title, g.type, g.label, g['title'], g.node_type, properties(g), g {.*} AS x, g {.*, n: 1} AS y, size(keys(g)), [k IN ['id', 'name', 'type'] | g[k]]
MATCH (:Drug {name: 'DANAZOL'})-[t:TARGETS]->() RETURN t, t.type, t.start, t.id, t {.*} AS x, t {.action_type} AS y, size(keys(t)), type(t), startNode(t).name, endNode(t).name
MATCH (d:Document) RETURN count(d.title), count(DISTINCT d.name), sum(size(d.meta)), max(d.title)
MATCH (n) WHERE n.title IS NOT NULL OR n.type = 'Drug' RETURN count(*)
MATCH (n:Drug) UNWIND keys(n) AS key RETURN key, count(*), count(n[key])
MATCH (n:Drug {colour: 'red'}) RETURN count(*)
MATCH (n:Drug {max_phase: 4}) RETURN count(*)
MATCH (n {id: 'MONDO:0005133'}) RETURN labels(n), n.name
MATCH (n:Drug|Gene) RETURN labels(n), count(*)
MATCH (n:Drug:Gene) RETURN count(*)
MATCH (n:Spaceship)-[:FLIES]->() RETURN count(*)
MATCH (:Condition {slug: 'endometriosis'})-[r:!ASSOCIATED_WITH&!ABOUT_CONDITION]-(n:!Drug&%) RETURN type(r), n.name, n:Condition, r:SUBCLASS_OF|TREATS
MATCH (n) WHERE n.managed_by = 'whel' AND NOT n:Drug|Gene RETURN labels(n)[0], count(*)
MATCH (d:Drug) WHERE any(s IN d.synonyms WHERE toLower(s) CONTAINS 'ol') AND NOT 'x' IN d.atc_codes RETURN count(*)
MATCH (a:Drug)-[:TREATS]->(c)<-[:TREATS]-(b) WHERE id(a) < id(b) RETURN count(*)
MATCH (a:Drug)-[:TREATS]->(c)<-[:TREATS]-(b) WHERE a < b RETURN count(*)
MATCH (a:Drug {name: 'DANAZOL'})-->(g)<--(b:Drug {max_phase: a.max_phase}) RETURN count(*)

// A variable that is null
OPTIONAL MATCH (n:Drug {name: 'x'}) RETURN n:Drug, labels(n), keys(n), properties(n), n {.name} AS x, n {.*} AS y, n = n, EXISTS { (n)-->() }, COUNT { (n)-->() }, [(n)-->(m) | m.name], COLLECT { MATCH (n)-->(m) RETURN DISTINCT m }
OPTIONAL MATCH (n:Drug {name: 'x'}) OPTIONAL MATCH (n)-->(m) RETURN count(m), count(*)
OPTIONAL MATCH (n:Drug {name: 'x'}) MATCH (n) RETURN count(*)
MATCH (c:Condition) OPTIONAL MATCH p = (c)-[r:HAS_PROXY*1..2]->(x) RETURN c.name, p, r, length(p), [n IN nodes(p) | n.name]
MATCH (c:Condition) OPTIONAL MATCH (c:Drug)-->(x) RETURN count(c), count(x)

// Subqueries
MATCH (c:Condition) WHERE (c)<-[:TREATS|STUDIED_FOR]-()-[:TREATS|STUDIED_FOR]->() RETURN c.name
MATCH (c:Condition) RETURN c.name, COLLECT { MATCH (c)<-[:TREATS]-(d) RETURN d.name ORDER BY d.name LIMIT 2 } AS drugs
MATCH (c:Condition) RETURN c.name, size(COLLECT { MATCH (c)<-[:TREATS]-(d) RETURN d.slug }), COLLECT { UNWIND [2, null, 1] AS x RETURN x ORDER BY x }
MATCH (c:Condition) RETURN c.name, COUNT { MATCH (c)<--(:Drug)-[:TARGETS]->(g) RETURN DISTINCT g }, COUNT { MATCH (c)<--(d:Drug) MATCH (d)-[:TARGETS]->() }, COUNT { (c)<-[:TREATS]-(d), (d)-->(c) }
MATCH (c:Condition) WHERE EXISTS { MATCH (c)<--(d:Drug) WITH count(d) AS n WHERE n > 2 } RETURN c.name
MATCH (c:Condition) RETURN c.name, COUNT { MATCH (c)<-[:TREATS]-(d) RETURN d UNION MATCH (c)<-[:STUDIED_FOR]-(d) RETURN d }, EXISTS { MATCH (c)<-[:TREATS]-(d) RETURN count(d) }, COUNT { MATCH p = (c)-[:SUBCLASS_OF*]->() WHERE length(p) > 1 }
MATCH (c:Condition) OPTIONAL MATCH (c)<-[:TREATS]-(d) WHERE COUNT { MATCH (d)-[:TARGETS]->(g) RETURN DISTINCT g } > 1 RETURN c.name, d.name
MATCH (c:Condition) RETURN c.name AS name ORDER BY COUNT { MATCH (c)<--(d:Drug) RETURN DISTINCT d } DESC, COUNT { (c)-->() }, name LIMIT 4
MATCH (c:Condition) WITH c.name AS name WHERE COUNT { MATCH (c)<--(d:Drug) RETURN DISTINCT d } > 1 RETURN name
MATCH (c:Condition) WITH c ORDER BY c.id WITH collect(c) AS all RETURN [x IN all WHERE (x)<-[:TREATS]-() | x.name], [x IN all | COUNT { (x)<-[:TREATS]-() }], [x IN all | size([(x)<-[:TREATS]-(d) WHERE d:Drug | d])], [x IN all WHERE x:Condition | x.slug]
MATCH (c:Condition) RETURN c.name, exists((c)<-[:TREATS]-()), size([p = (c)-[:SUBCLASS_OF*1..3]->(x) WHERE x.slug IS NULL | length(p)]), COUNT { (c)--() }
MATCH (c:Condition) CALL (c) { MATCH (c)<-[:TREATS]-(d) WITH count(d) AS n RETURN c.name AS name, n } RETURN name, n
MATCH (c:Condition) CALL { WITH c MATCH (c)<-[:TREATS]-(d) WITH c, count(d) AS n RETURN n } RETURN c.name, n
MATCH (c:Condition) OPTIONAL CALL (*) { MATCH (c)<-[t:TREATS]-(d) RETURN d, t ORDER BY d.id LIMIT 1 } OPTIONAL MATCH (d)-[:TARGETS]->(g) RETURN c.name, type(t), count(g)
MATCH (c:Condition {slug: 'pcos'}) CALL { MATCH (c:Gene) RETURN count(c) AS genes } CALL () { MATCH (d:Drug) RETURN count(d) AS drugs } RETURN c.slug, genes, drugs
CALL { MATCH (c:Condition) RETURN c AS x UNION MATCH (c:Drug) RETURN c AS x } MATCH (x)-[:TREATS]-() RETURN labels(x), count(*)
CALL db.labels() YIELD label WHERE label <> 'WhelLoad' CALL (label) { MATCH (n) WHERE label IN labels(n) RETURN count(n) AS n } RETURN label, n
CALL db.relationshipTypes
CALL db.schema.visualization() YIELD relationships UNWIND relationships AS r RETURN r.name, type(r)

// Paths
MATCH (:Drug {name: 'DANAZOL'})-[:TREATS]-()-[:TREATS]-(other) WITH other LIMIT 2 RETURN count(*)
MATCH (c:Condition) CALL { WITH c MATCH (c)<-[:SUBCLASS_OF]-(:Condition)-[:ASSOCIATED_WITH]-(:Gene) RETURN count(DISTINCT c) AS n } RETURN sum(n)
MATCH p = (a:Condition {slug: 'pcos'})-[:SUBCLASS_OF*]-(b) RETURN count(*), max(length(p))
MATCH p = (a:Condition {slug: 'adenomyosis'})-[r:SUBCLASS_OF*0..2 {managed_by: 'whel'}]->(b) RETURN p, r, reduce(s = '', x IN nodes(p) | s + '>' + x.name)
MATCH (a:Condition)-[r:SUBCLASS_OF]-(b), (b)-[s:SUBCLASS_OF*1..2]-(c) RETURN count(*), count(DISTINCT [a, c])
MATCH (a:Drug)-[:TREATS]->(b), q = (b)-[:SUBCLASS_OF*2]->(c), p = (a) RETURN count(*), sum(length(q)), sum(length(p))
MATCH ()-[r:TREATS]->() WITH collect(r) AS all UNWIND all AS r MATCH (a)-[r]-(b) RETURN count(*)
MATCH (a:Condition)-[r:SUBCLASS_OF WHERE r.source IS NOT NULL]->{2,}(b) RETURN count(*), sum(size(r))
MATCH (d:Drug)-[:TREATS]->(c) ((x)-[r:SUBCLASS_OF]->(y:Condition) WHERE size(x.name) > size(y.name)){0,3} (top) RETURN d.name, [n IN x | n.name], [n IN y | n.name], size(r), top.name
MATCH ((a:Condition)<-[:SUBCLASS_OF]-(b {managed_by: 'whel'}))+ WHERE size(a) > 1 RETURN count(*)
MATCH (c:Condition) OPTIONAL MATCH (c) ((x)-[:SUBCLASS_OF]->(y) WHERE y.slug IS NULL){2} (z) RETURN c.name, size(y), z.name
MATCH (a:Condition {slug: 'pcos'}), (b:Drug {name: 'DANAZOL'}), p = shortestPath((a)-[*]-(b)) RETURN length(p)
MATCH p = allShortestPaths((a:Condition)-[r:SUBCLASS_OF*..3]->(b:Condition)) WHERE a <> b RETURN count(*), sum(length(p)), sum(size(r))
MATCH p = shortestPath((a:Condition {slug: 'pcos'})-[:SUBCLASS_OF*..8]-(b:Condition)) WHERE a <> b AND none(n IN nodes(p)[1..-1] WHERE n.name = 'reproductive system disorder') RETURN b.name, length(p)
MATCH (a:Drug {name: 'DANAZOL'}), (b:Condition {slug: 'endometriosis'}) MATCH p = allShortestPaths((a)-[*..3]-(b)) WHERE length(p) > 1 AND all(r IN relationships(p) WHERE type(r) <> 'ABOUT_DRUG') RETURN [n IN nodes(p) | n.name]
MATCH (a:Drug {name: 'DANAZOL'}), (b:Condition) RETURN b.name, length(shortestPath((a)-[:TARGETS|ASSOCIATED_WITH|SUBCLASS_OF*..4]->(b)))
MATCH p = SHORTEST 1 (:Drug {name: 'DANAZOL'})-[:TARGETS|ASSOCIATED_WITH]->+(c:Condition) RETURN c.name, length(p)
MATCH p = ALL SHORTEST (:Drug {name: 'DANAZOL'})-[r WHERE type(r) <> 'TREATS']->{1,3}(c:Condition) WHERE length(p) < 3 RETURN c.name, p
MATCH p = SHORTEST 2 (:Condition {slug: 'adenomyosis'})-[:SUBCLASS_OF]->{1,9}(c:Condition) RETURN c.name, length(p)
MATCH (a:Condition), (b:Condition) MATCH p = shortestPath((a)-[:SUBCLASS_OF*0..3]->(b)) RETURN count(*), sum(length(p))
MATCH (a:Condition)-[:SUBCLASS_OF]->(b), p = shortestPath((a)-[:SUBCLASS_OF*..4]-(b)) RETURN count(*), sum(length(p))

// Walking a pattern from its far end, empty inputs, and order that must be kept
MATCH (s:Signal) RETURN count(null), collect(null), sum(null), max(null), count(1), count(s.colour), sum(1)
MATCH (s:Signal) WITH s.tier AS tier, count(*) AS n WITH collect({tier: tier, n: n}) AS rows, sum(n) AS total UNWIND rows AS row RETURN row.tier, round(100.0 * row.n / total, 1) AS percent
MATCH (s:Signal) WITH DISTINCT s.tier AS t, s.tag AS g WHERE s.tier <> 'strong' RETURN t, g
MATCH p = (top:Condition)<-[r:SUBCLASS_OF*2..3]-(c:Condition {id: 'MONDO:0005133'}) RETURN [n IN nodes(p) | n.name], [x IN r | startNode(x).name], r[0]
MATCH p = (top:Condition)-[r:SUBCLASS_OF*2]-(c {slug: 'pcos'}) RETURN [n IN nodes(p) | n.name], [x IN r | x.id]
MATCH (top:Condition)<-[r:SUBCLASS_OF*2..3]-(c:Condition {id: 'MONDO:0005133'}) RETURN [x IN r | startNode(x).name]
MATCH (c:Condition {slug: 'pcos'}) WITH c MATCH p = (top)<-[r:SUBCLASS_OF*1..3]-(c) RETURN p, r
MATCH (c:Condition {slug: 'pcos'}) RETURN COLLECT { MATCH p = (top)<-[:SUBCLASS_OF*1..3]-(c) RETURN [n IN nodes(p) | n.name] AS l ORDER BY l }
MATCH (c:Condition {slug: 'pcos'}) UNWIND [p = (top)<-[:SUBCLASS_OF*1..3]-(c) | nodes(p)[0].name] AS x RETURN x
MATCH (a:Drug {name: 'DANAZOL'})-[:TARGETS*1..2]-(b) RETURN DISTINCT b.name
MATCH (a:Drug)-[r:TREATS]->(c) MATCH (a)-[r:STUDIED_FOR]->(c) RETURN count(*)
MATCH (n:Drug {name: 'x'}) OPTIONAL MATCH (g:Gene {name: 'AR'}) RETURN g.name
UNWIND [2, 1] AS i CALL (i) { UNWIND [1, 2, 3] AS k WITH k ORDER BY k DESC LIMIT 1 WHERE k > i RETURN k + i AS j } RETURN collect(j)
MATCH (d:Drug) WITH d ORDER BY d.name DESC MATCH (d)-[:TREATS]->(c) RETURN collect(DISTINCT d.name)
MATCH (d:Drug) WITH d ORDER BY d.name DESC OPTIONAL MATCH (d)-[:TREATS]->(c) WITH d, count(c) AS n RETURN collect(d.name)
MATCH (`the drug`:`Drug`)-[`end`:TREATS]->(order) RETURN `the drug`.`name`, order.name AS limit, `end`.stage AS count
RETURN COUNT { MATCH (n:Drug) }, EXISTS { (:Gene {name: 'x'}) }, COUNT { (:Drug)-[:TREATS]->() }, size(COLLECT { MATCH (n:Gene) RETURN n.name })
RETURN timestamp() > 0
MATCH (c:Condition) RETURN c.name, COUNT { (top)<-[r:SUBCLASS_OF*2]-(c) WHERE startNode(r[0]).slug IS NULL }, COUNT { (c) (()-->(y) WHERE y.slug IS NULL)+ }

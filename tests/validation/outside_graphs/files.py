"""Small files in the outside sources' layouts."""

KG_HEADER = "relation,display_relation,x_index,x_id,x_type,x_name,x_source,y_index,y_id,y_type,y_name,y_source"


def drug(node_id, name="a drug"):
    return f'1,{node_id},drug,"{name}",DrugBank'


def gene(node_id, symbol):
    return f"2,{node_id},gene/protein,{symbol},NCBI"


def disease(node_id, name="a disease"):
    return f'3,{node_id},disease,"{name}",MONDO'


def write(path, *lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def primekg(path, *edges):
    """Each edge is (relation, display, x, y), and is written both ways round as in the real file."""
    return write(path, KG_HEADER, *(f"{r},{d},{a},{b}" for r, d, x, y in edges for a, b in ((x, y), (y, x))))


def drkg(path, *triples):
    return write(path, *("\t".join(triple) for triple in triples))


def cypher(whel, source, query):
    return sorted(map(tuple, whel.json("cypher", query, "--graph", source)["rows"]))

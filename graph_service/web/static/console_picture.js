// A picture of a result's nodes and relationships: columns from left to right, in the direction of the arrows.
import { element } from "./api.js";

const MOST_NODES = 60;
const BOX = { width: 150, height: 38 };
const GAP = { across: 130, down: 16 };
const MARGIN = 24;
const LONGEST_NAME = 21;
// Nodes that nothing joins stand in this many columns.
const GRID_COLUMNS = 4;

function nameOf(node) {
  return String(node.properties?.name ?? node.id);
}

/** A node, a relationship or a path, in a few words. */
export function captionOf(value) {
  if (value.kind === "node") return `(${value.labels.join(":")}: ${nameOf(value)})`;
  if (value.kind === "edge") return `[:${value.type}]`;
  const steps = value.edges.map((edge, place) => {
    const arrow = edge.start === value.nodes[place].id ? ` –${edge.type}→ ` : ` ←${edge.type}– `;
    return arrow + nameOf(value.nodes[place + 1]);
  });
  return nameOf(value.nodes[0]) + steps.join("");
}

/** The children of a figure, or none if there is no node to draw. */
export function pictureOf(values) {
  const everyNode = new Map(values.filter((value) => value.kind === "node").map((node) => [node.id, node]));
  if (!everyNode.size) return [];
  const nodes = new Map([...everyNode].slice(0, MOST_NODES));
  const links = linksAmong(nodes, values);
  const places = layOut(nodes, links);
  const width = Math.max(...[...places.values()].map((place) => place.x)) + BOX.width + MARGIN;
  const height = Math.max(...[...places.values()].map((place) => place.y)) + BOX.height + MARGIN;
  const drawing = shape("svg", { width, height, role: "img", "aria-label": "The nodes and relationships of the table below" });
  const head = { id: "arrowhead", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 8, markerHeight: 8, orient: "auto" };
  drawing.append(shape("marker", head, shape("path", { d: "M0 0L8 4L0 8z" })));
  const arrows = links.map((link) => arrow(link, places, links));
  drawing.append(...arrows.map(({ line }) => line), ...arrows.map(({ label }) => label));
  drawing.append(...[...nodes.values()].map((node) => box(node, places.get(node.id))));
  if (everyNode.size === nodes.size) return [drawing];
  const cut = `The picture holds the first ${nodes.size} of ${everyNode.size.toLocaleString("en")} nodes.`;
  return [element("figcaption", { className: "small" }, cut), drawing];
}

/** One link for each pair of nodes, with the types of all the relationships between them. */
function linksAmong(nodes, values) {
  const links = new Map();
  for (const { kind, start, end, type } of values) {
    if (kind !== "edge" || !nodes.has(start) || !nodes.has(end)) continue;
    const pair = JSON.stringify([start, end]);
    if (!links.has(pair)) links.set(pair, { start, end, types: new Set() });
    links.get(pair).types.add(type);
  }
  return [...links.values()];
}

/** A node stands one column to the right of the furthest node that points at it. */
function layOut(nodes, links) {
  const columnOf = new Map();
  function column(id) {
    if (!columnOf.has(id)) {
      columnOf.set(id, 0); // so that a cycle ends here
      const before = links.filter((link) => link.end === id && link.start !== id).map((link) => column(link.start) + 1);
      columnOf.set(id, Math.max(0, ...before));
    }
    return columnOf.get(id);
  }
  const columns = [];
  for (const [place, id] of [...nodes.keys()].entries()) (columns[links.length ? column(id) : place % GRID_COLUMNS] ??= []).push(id);
  const filled = columns.filter(Boolean);
  const tallest = Math.max(...filled.map((ids) => ids.length));
  const across = BOX.width + (links.length ? GAP.across : GAP.down);
  const places = new Map();
  for (const [number, ids] of filled.entries()) {
    // A short column is centred, but stays near the top, where it can be seen without scrolling.
    const firstRow = links.length ? Math.min((tallest - ids.length) / 2, 4) : 0;
    for (const [row, id] of ids.entries()) {
      places.set(id, { x: MARGIN + number * across, y: MARGIN + (firstRow + row) * (BOX.height + GAP.down) });
    }
  }
  return places;
}

function arrow({ start, end, types }, places, links) {
  const from = { x: places.get(start).x + BOX.width, y: places.get(start).y + BOX.height / 2 };
  const to = { x: places.get(end).x, y: places.get(end).y + BOX.height / 2 };
  // An arrow that passes a column bends, so that it does not hide behind a node.
  const bend = to.x - from.x === GAP.across ? 0 : BOX.height * 1.2;
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 - bend };
  const line = shape("path", {
    class: "line",
    d: `M${from.x} ${from.y}Q${middle.x} ${middle.y - bend} ${to.x} ${to.y}`,
    "marker-end": "url(#arrowhead)",
  });
  // The words stand towards the end that fewer arrows share.
  const leaving = links.filter((link) => link.start === start).length;
  const arriving = links.filter((link) => link.end === end).length;
  const share = bend ? 0.5 : 0.5 + 0.1 * Math.sign(leaving - arriving);
  const at = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share - bend + 3 };
  return { line, label: shape("text", { class: "relation", ...at }, [...types].join(", ")) };
}

function box(node, { x, y }) {
  const name = nameOf(node);
  const centre = x + BOX.width / 2;
  return shape(
    "g",
    { "data-label": node.labels[0] ?? "" },
    shape("title", {}, `${name} (${node.id})`),
    shape("rect", { x, y, rx: 6, ...BOX }),
    shape("text", { x: centre, y: y + 14, class: "kind" }, node.labels.join(", ")),
    shape("text", { x: centre, y: y + 29 }, name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name),
  );
}

function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  made.append(...children);
  return made;
}

// Prints the types and accessors of the replicated fields, from the table that the first argument names.

import { readFileSync } from "node:fs";

/** @typedef {{ name: string, record: string, code: string, least: string, most: string, initial: string }} Field */
/** @typedef {{ field?: Field, children: Map<string, Node> }} Node A member, or a group of members, of a record. */

const records = ["unit", "thing", "scoreboard", "own", "event"];

/** @returns {Field[]} */
function readFields(/** @type {string} */ path) {
  const [columns, ...rows] = readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((cells, place) => {
    const field = Object.fromEntries(columns.map((column, i) => [column, cells[i]]));
    const isNamed = /^[a-z]\w*(\[\d+\]|\.[a-z]\w*)*$/.test(field.name);
    if (cells.length === columns.length && isNamed && records.includes(field.record)) return field;
    throw new Error(`${path}:${place + 2}: a row needs ${columns.length} cells, a plain name and a known record`);
  });
}

/** @returns {Node} `machines[0].state` lies under `machines`, then `0`, then `state`. */
function treeOf(/** @type {Field[]} */ fields) {
  const root = { children: new Map() };
  for (const field of fields) {
    let node = root;
    for (const step of field.name.match(/\w+/g)) {
      const key = step.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
      if (!node.children.has(key)) node.children.set(key, { children: new Map() });
      node = node.children.get(key);
    }
    node.field = field;
  }
  return root;
}

const isList = (/** @type {Node} */ { field }) => field?.code === "list";
const isFlag = (/** @type {Field} */ { least, most }) => least === "0" && most === "1";
const placesOf = (/** @type {Node} */ { children }) =>
  children.has("0") ? Array.from({ length: children.size }, (_, place) => children.get(String(place))) : null;
const membersOf = (/** @type {Node} */ { children }, /** @type {(child: Node) => string} */ write) =>
  `{ ${[...children].map(([key, child]) => `${key}: ${write(child)}`).join(", ")} }`;

/** @returns {string} */
function typeOf(/** @type {Node} */ node) {
  if (isList(node)) return `${membersOf(node, typeOf)}[]`;
  if (node.field) return isFlag(node.field) ? "boolean" : "number";
  return placesOf(node) ? `[${placesOf(node).map(typeOf).join(", ")}]` : membersOf(node, typeOf);
}

/** @returns {string} A function that looks each field up in a layout once, and gives a reader of its rows. */
function binderOf(/** @type {Node} */ record, type = "") {
  const accessors = [];
  const valueOf = (/** @type {Node} */ node) => {
    const { field } = node;
    if (!field) return placesOf(node) ? `[${placesOf(node).map(valueOf).join(", ")}]` : membersOf(node, valueOf);
    const name = `field${accessors.length}`;
    const lookUp = isList(node)
      ? `list("${field.name}", ${binderOf(node)})`
      : `number("${field.name}", ${field.initial})`;
    accessors.push(`  const ${name} = layout.${lookUp};\n`);
    return `${name}(row)${!isList(node) && isFlag(field) ? " !== 0" : ""}`;
  };
  const value = membersOf(record, valueOf);
  return `(layout: Layout) => {\n${accessors.join("")}  return (row: Row)${type && `: ${type}`} => (${value});\n}`;
}

const fields = readFields(process.argv[2]);
console.log('// Generated from proto/fields.csv.\n\nimport type { Layout, Row } from "../table.js";');
for (const record of records) {
  const tree = treeOf(fields.filter((field) => field.record === record));
  const name = record[0].toUpperCase() + record.slice(1);
  console.log(`\nexport interface ${name}Fields ${typeOf(tree)}`);
  console.log(`\nexport const bind${name} = ${binderOf(tree, `${name}Fields`)};`);
}

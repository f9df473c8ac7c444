// Prints LuaLS annotations of a script's `world`, for the OpenRPC document on standard input.
import { readFileSync } from "node:fs";

/** @typedef {Record<string, any>} Schema */

const openRpc = JSON.parse(readFileSync(0, "utf8"));

/** @param {Schema} schema @returns {string} */
function typeOf(schema) {
  if (schema.$ref) return `lasthit.${schema.$ref.split("/").at(-1)}`;
  if (schema.enum) return schema.enum.map(JSON.stringify).join("|");
  if (schema.patternProperties)
    return `table<string, ${typeOf(Object.values(schema.patternProperties)[0])}>`;
  if (schema.properties) return `{${fieldsOf(schema).map(inlineField).join(", ")}}`;
  /** @type {Schema[] | undefined} */
  const forms = schema.oneOf ?? schema.anyOf;
  if (forms) return [...new Set(forms.map(typeOf))].join("|");
  if (schema.type === "array") return arrayOf(schema.items);
  return { null: "nil", object: "table" }[String(schema.type)] ?? schema.type ?? "any";
}

/** @param {Schema | Schema[] | undefined} items */
function arrayOf(items) {
  if (!items) return "table";
  const item = [...new Set([items].flat().map(typeOf))].join("|");
  return item.includes("|") ? `(${item})[]` : `${item}[]`;
}

/** @typedef {{name: string, schema: Schema, description?: string, required?: boolean}} Field */

/** @param {Schema} schema @returns {Field[]} */
const fieldsOf = ({ properties, required = [] }) =>
  Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    description: schema.description,
    required: required.includes(name),
  }));

/** @param {Field} field */
const keyOf = ({ name, required }) =>
  (name === "function" ? '["function"]' : name) + (required ? "" : "?");

/** @param {Field} field */
const inlineField = (field) => `${keyOf(field)}: ${typeOf(field.schema)}`;

/** @param {string} name @param {Field[]} fields */
function printClass(name, fields) {
  console.log(`\n---@class (exact) ${name}`);
  for (const field of fields)
    console.log(
      `---@field ${keyOf(field)} ${typeOf(field.schema)} ${field.description ?? ""}`.trim(),
    );
}

/** @param {Schema} method */
function printMethod({ name, summary, params, result }) {
  /** @type {Field[]} */
  const fields = params.filter((/** @type {Field} */ field) => !envelope.includes(field.name));
  printClass(`lasthit.${name}.params`, fields);
  if (result.schema.properties) printClass(`lasthit.${name}.result`, fieldsOf(result.schema));
  console.log(`\n--- ${summary}.`);
  console.log(
    `---@param params${fields.some((field) => field.required) ? "" : "?"} lasthit.${name}.params`,
  );
  console.log(
    `---@return ${result.schema.properties ? `lasthit.${name}.result` : typeOf(result.schema)}`,
  );
  console.log(`function world.${name}(params) end`);
}

/** These belong to a connection, and a script has none. */
const envelope = ["token", "epoch", "once"];
/** @type {Schema[]} */
const methods = openRpc.methods.filter((/** @type {Schema} */ method) => method["x-in-scripts"]);
const families = new Set(
  methods.filter(({ name }) => name.includes(".")).map(({ name }) => name.split(".")[0]),
);

console.log(`---@meta
-- Generated from proto/openrpc.json by ./dev types.

world = {${[...families].map((family) => `${family} = {}`).join(", ")}}

--- The world's tick.
---@return integer
function world.tick() end

--- Adds the event \`emit\`. With a monster's id, its viewers get it.
---@param name string
---@param data? any
---@param id? integer
function world.emit(name, data, id) end`);
methods.forEach(printMethod);
for (const [name, schema] of Object.entries(openRpc.components.schemas)) {
  if (schema.properties) printClass(`lasthit.${name}`, fieldsOf(schema));
  else console.log(`\n---@alias lasthit.${name} ${typeOf(schema)}`);
}

// Prints TypeScript declarations for the OpenRPC document on standard input.
import { readFileSync } from "node:fs";

/** @typedef {Record<string, any>} Schema */

const openRpc = JSON.parse(readFileSync(0, "utf8"));

/** @param {Schema} schema @param {string} indent @returns {string} */
function typeOf(schema, indent) {
  if (schema.$ref) return schema.$ref.split("/").at(-1);
  if (schema.enum) return schema.enum.map(JSON.stringify).join(" | ");
  if (schema.properties) return objectOf(schema, indent);
  if (schema.patternProperties)
    return `Record<string, ${typeOf(Object.values(schema.patternProperties)[0], indent)}>`;
  if (schema.pattern?.startsWith("^data")) return "`data.${string}`";
  /** @type {Schema[] | undefined} */
  const forms = schema.oneOf ?? schema.anyOf;
  if (forms) return [...new Set(forms.map((form) => typeOf(form, indent)))].join(" | ");
  if (schema.type === "array") return arrayOf(schema, indent);
  return (
    { integer: "number", object: "Record<string, unknown>" }[String(schema.type)] ??
    schema.type ??
    "unknown"
  );
}

/** @param {Schema} schema @param {string} indent */
function arrayOf({ items, minItems }, indent) {
  if (!items) return "[]";
  if (!Array.isArray(items)) return `Array<${typeOf(items, indent)}>`;
  const parts = items.map(
    (item, at) => `${item.title}${at < minItems ? "" : "?"}: ${typeOf(item, indent)}`,
  );
  return `[${parts.join(", ")}]`;
}

/** @param {Schema} schema @param {string} indent */
function objectOf({ properties, required = [] }, indent) {
  const inner = `${indent}  `;
  const lines = Object.entries(properties).map(([name, member]) => {
    const key = (name.includes(".") ? `"${name}"` : name) + (required.includes(name) ? "" : "?");
    const note = member.description ? `${inner}/** ${member.description} */\n` : "";
    return `${note}${inner}${key}: ${typeOf(member, inner)};\n`;
  });
  return `{\n${lines.join("")}${indent}}`;
}

/** @param {Schema[]} members Each has `name`, `schema`, and maybe `description` and `required`. */
function schemaOf(members) {
  return {
    properties: Object.fromEntries(
      members.map(({ name, schema, description }) => [name, { ...schema, description }]),
    ),
    required: members.filter((member) => member.required).map((member) => member.name),
  };
}

/** @param {Schema} method */
function memberFor({ name, summary, params, result }) {
  const parts = [
    { name: "params", schema: schemaOf(params), required: true },
    { name: "result", schema: result.schema, required: true },
  ];
  return { name, description: summary, schema: schemaOf(parts), required: true };
}

const schemas = {
  ...openRpc.components.schemas,
  Methods: schemaOf(openRpc.methods.map(memberFor)),
};
console.log("// Generated from proto/openrpc.json by ./dev types.");
for (const [name, schema] of Object.entries(schemas)) {
  console.log(`\nexport type ${name} = ${typeOf(schema, "")};`);
}

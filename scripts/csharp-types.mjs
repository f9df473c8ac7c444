// Prints the C# client's requests and results for the OpenRPC document on standard input.
import { readFileSync } from "node:fs";

/** @typedef {Record<string, any>} Schema */
/**
 * @typedef {object} Type
 * @property {string} name
 * @property {string} read An expression, with the JsonReader `json`.
 * @property {(value: string) => string} write An expression, with the JsonWriter `json`.
 * @property {string} [initial] For a required member, if null will not do.
 */

const openRpc = JSON.parse(readFileSync(0, "utf8"));
const { schemas } = openRpc.components;

/** These would meet the names of .NET and Unity. @type {Record<string, string>} */
const renamed = { Path: "NamedPath", Event: "CombatEvent" };
/** By the member's name. Other words stay strings. @type {Record<string, string>} */
const enumNames = { by: "Order", of: "Share", event: "EventKind", kinds: "EventKind" };
/** @type {Map<string, string[]>} */
const enums = new Map();

/** @param {string} name */
const pascal = (name) => name.replace(/(?:^|[._])(\w)/g, (_, letter) => letter.toUpperCase());
/** @param {string[]} lines */
const indented = (lines) => lines.map((line) => line && `  ${line}`);
/** @param {string | undefined} text */
const summary = (text) =>
  text ? [`/// <summary>${text.replace(/[&<]/g, (c) => `&#${c.charCodeAt(0)};`)}</summary>`] : [];

/** @param {string} name @returns {Type} */
const plain = (name) => ({
  name,
  read: `json.${pascal(name)}()`,
  write: (value) => `json.${pascal(name)}(${value})`,
  initial: name === "string" ? '""' : undefined,
});

/** A struct with a Read and a Write of its own. @param {string} name @returns {Type} */
const selfCoded = (name) => ({
  name,
  read: `Lasthit.${name}.Read(json)`,
  write: (it) => `${it}.Write(json)`,
});

/** @param {string} name @returns {Type} */
const message = (name) => ({
  name,
  read: `json.Message(new ${name}())`,
  write: (value) => `json.Message(${value})`,
  initial: "new()",
});

/** @param {"List" | "Map"} kind @param {Type} item @returns {Type} */
const collection = (kind, item) => ({
  name:
    kind === "List" ? `IReadOnlyList<${item.name}>` : `IReadOnlyDictionary<string, ${item.name}>`,
  read: `json.${kind}(static json => ${item.read})`,
  write: (value) => `json.${kind}(${value}, static (json, it) => ${item.write("it")})`,
  initial: kind === "List" ? "[]" : `new Dictionary<string, ${item.name}>()`,
});

/** @param {Type} type @returns {Type} */
const nullable = ({ name, read, write }) => ({
  name: `${name}?`,
  read: `json.Null() ? null : ${read}`,
  write: (value) => `_ = ${value} is null ? json.Null() : ${write(`${value}.Value`)}`,
});

/** @param {string} name @param {string[]} words @returns {Type} */
function enumeration(name, words) {
  enums.set(name, words);
  return {
    name,
    read: `(${name})json.Word(Protocol.${name}Words)`,
    write: (value) => `json.Word(Protocol.${name}Words, (int)${value})`,
  };
}

/** @param {Schema[]} forms @param {string} member @returns {Type} */
function oneOf(forms, member) {
  if (member === "chase") return selfCoded("Quarry");
  if (member === "home") return selfCoded("Home");
  if (forms[1].type === "null") return nullable(typeOf(forms[0], member));
  // One item may stand for a list of it, and a word for any string.
  if (forms[0].type === "array" || forms.every(({ type }) => type === forms[0].type))
    return typeOf(forms[0], member);
  return selfCoded("JsonValue");
}

/** @param {Schema} schema @param {string} member @returns {Type} */
function typeOf(schema, member) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").at(-1);
    if (schemas[name].properties) return message(renamed[name] ?? name);
    return schemas[name].items ? selfCoded(name) : typeOf(schemas[name], member);
  }
  if (member === "subscriptions") return collection("List", message("SubscribeRequest"));
  if (schema.oneOf) return oneOf(schema.oneOf, member);
  if (schema.enum && enumNames[member]) return enumeration(enumNames[member], schema.enum);
  if (schema.type === "array") return collection("List", typeOf(schema.items, member));
  if (schema.patternProperties)
    return collection("Map", typeOf(Object.values(schema.patternProperties)[0], member));
  const name = { integer: "long", boolean: "bool", string: "string" }[String(schema.type)];
  if (schema.type === "number") return plain(/^v?[xyz]$/.test(member) ? "float" : "double");
  return name ? plain(name) : selfCoded("JsonValue");
}

/** @param {string} name @param {Schema} schema */
function tuple(name, { items, minItems }) {
  const parts = /** @type {Schema[]} */ (items).map((item, at) => {
    const type = typeOf(item, item.title);
    const isOptional = at >= minItems && item.title !== "z";
    const initial = at < minItems ? "" : ` = ${isOptional ? "null" : 0}`;
    const [title, property] = [item.title, pascal(item.title)];
    const declared = type.name + (isOptional ? "?" : "");
    return {
      parameter: `${declared} ${title}${initial}`,
      property: `public ${declared} ${property} { get; } = ${title};`,
      read: [
        at < minItems
          ? `json.Expect('${at ? "," : "["}');`
          : `if (json.Peek() == ',') json.Expect(',');`,
        `${declared} ${title} = ${initial ? `json.Peek() == ']' ? ${initial.slice(3)} : ` : ""}${type.read};`,
      ],
      write: isOptional
        ? `if (${property} is { } ${title}) ${type.write(title)};`
        : `${type.write(property)};`,
      title,
    };
  });
  const result = `return new(${parts.map(({ title }) => title).join(", ")});`;
  return [
    `public readonly partial struct ${name}(${parts.map((it) => it.parameter).join(", ")}) {`,
    ...indented([
      ...parts.map(({ property }) => property),
      "public override string ToString() => Write(new JsonWriter()).ToString();",
      `internal static ${name} Read(JsonReader json) {`,
      ...indented([...parts.flatMap(({ read }) => read), "json.Expect(']');", result]),
      "}",
      "internal JsonWriter Write(JsonWriter json) {",
      ...indented(["json.Open('[');", ...parts.map((it) => it.write), "return json.Close(']');"]),
      "}",
    ]),
    "}",
  ];
}

/**
 * The properties, and the two methods that read and write them.
 * @param {Schema} schema @param {string} reader @param {string} writer How each of those begins.
 */
function body({ properties, required = [], always = [] }, reader, writer) {
  const members = Object.entries(properties).map(([name, schema]) => {
    const [type, property] = [typeOf(schema, name), pascal(name)];
    const isRequired = required.includes(name) || type.name === "JsonValue";
    const isNullable = type.name.endsWith("?");
    const given = (isNullable && !isRequired ? plain(type.name.slice(0, -1)) : type).write;
    const named = (/** @type {string} */ value) => `json.Name("${name}"); ${given(value)};`;
    const write = isRequired
      ? named(property)
      : `if (${property} is { } _${name}) { ${named(`_${name}`)} }`;
    const initial = isRequired && type.initial ? ` = ${type.initial};` : "";
    const declared = type.name + (isRequired || isNullable ? "" : "?");
    return {
      property: [
        ...summary(schema.description),
        `public ${declared} ${property} { get; set; }${initial}`,
      ],
      read: `case "${name}": ${property} = ${type.read}; break;`,
      write: type.name === "JsonValue" ? `if (!${property}.IsNull) { ${write} }` : write,
    };
  });
  return indented([
    ...members.flatMap(({ property }) => property),
    `${reader}ReadMember(string name, JsonReader json) {`,
    "  switch (name) {",
    ...indented(indented([...members.map(({ read }) => read), "default: json.Skip(); break;"])),
    "  }",
    "}",
    `${writer}WriteMembers(JsonWriter json) {`,
    ...indented([...members.map(({ write }) => write), ...always]),
    "}",
  ]);
}

/** A view's rows are structs, so that they make no garbage. @param {string} name @param {Schema} schema */
function record(name, schema, access = "public") {
  return [
    `${access} ${name === "ViewRow" ? "struct" : "sealed class"} ${name} : IMessage {`,
    ...body(schema, "void IReadable.", "void IMessage."),
    "  public override string ToString() => new JsonWriter().Message(this).ToString();",
    "}",
  ];
}

/** The client adds `once` by itself. @param {Schema[]} params */
const schemaOf = (params) => ({
  properties: Object.fromEntries(
    params
      .filter(({ name }) => name !== "once")
      .map(({ name, schema, description }) => [name, { ...schema, description }]),
  ),
  required: params.filter((it) => it.required).map((it) => it.name),
});

/** @param {Schema} method @param {string[]} always Statements that write fixed parameters. */
function request(method, stem = pascal(method.name), always = []) {
  const { schema } = method.result;
  const result = schema.properties ? message(`${stem}Result`) : selfCoded("JsonValue");
  const override = "private protected override void ";
  return [
    ...summary(method.summary),
    `public sealed class ${stem}Request : Request<${result.name}> {`,
    ...body({ ...schemaOf(method.params), always }, override, override),
    `  internal override string Method => "${method.name}";`,
    `  internal override ${result.name} ReadResult(JsonReader json) => ${result.read};`,
    "}",
    ...(schema.properties ? ["", ...record(result.name, schema)] : []),
  ];
}

/** `full` changes the type of the result, so it has a request of its own. @param {Schema} method */
function lowest(method) {
  const { schema } = method.result;
  const params = method.params.filter((/** @type {Schema} */ it) => it.name !== "full");
  const [rows, whole] = schema.properties.monsters.anyOf.map((/** @type {Schema} */ monsters) => {
    const properties = { ...schema.properties, monsters };
    return { ...method, params, result: { schema: { ...schema, properties } } };
  });
  return [request(rows), request(whole, "LowestFull", ['json.Name("full").Bool(true);'])];
}

/** @type {Schema[]} */
const methods = openRpc.methods;
const declarations = [
  ...Object.entries(schemas).flatMap(([name, schema]) => {
    if (schema.properties) return [record(renamed[name] ?? name, schema)];
    return schema.items && name !== "Once" ? [tuple(name, schema)] : [];
  }),
  ...methods.flatMap((it) => (it.name === "lowest" ? lowest(it) : [request(it)])),
  .../** @type {Schema[]} */ (openRpc["x-notifications"])
    .filter(({ name }) => name !== "window" && name !== "changes")
    .map(({ name, params }) => record(`${pascal(name)}Notice`, schemaOf(params), "internal")),
];
const list = (/** @type {string[]} */ words) => `[${words.map((it) => `"${it}"`).join(", ")}]`;
const writes = methods.filter((it) =>
  it.params.some((/** @type {Schema} */ p) => p.name === "once"),
);
const tables = [
  ...[...enums].map(([name, words]) => `public enum ${name} { ${words.map(pascal).join(", ")} }`),
  "",
  "internal static class Protocol {",
  `  public static readonly HashSet<string> Writes = ${list(writes.map(({ name }) => name))};`,
  ...[...enums].map(
    ([name, all]) => `  public static readonly string[] ${name}Words = ${list(all)};`,
  ),
  "}",
];
console.log("// <auto-generated>From proto/openrpc.json by ./dev types.</auto-generated>");
console.log("#nullable enable\nnamespace Lasthit;");
for (const lines of [tables, ...declarations]) console.log(`\n${lines.join("\n")}`);

type Schema = Record<string, unknown>;

const MAX_DEPTH = 32;
const CHOICES = ["anyOf", "oneOf", "allOf"];
const isSchema = (value: unknown): value is Schema =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const schemasIn = (list: unknown): Schema[] => (Array.isArray(list) ? list.filter(isSchema) : []);
const requiredOf = ({ required }: Schema): string[] => (Array.isArray(required) ? required : []);

/** An MCP tool's input schema in the form that the strictest providers accept. */
export function portableSchema(schema: unknown): Schema {
  const { $schema, ...root } = isSchema(schema) ? schema : ({} as Schema);
  // The top must be a plain object schema. The server still checks the arguments against the whole.
  return normalise({ ...flatten(root, root, []), type: "object" }, 0);
}

/** Kimi refuses a field with no type, so there a field for any value becomes a string. */
export function withEveryType(schema: Schema): Schema {
  const typed = schema.type || schema.$ref || CHOICES.some((key) => key in schema);
  return mapChildren(typed ? schema : { ...schema, type: "string" }, (child) => withEveryType(child as Schema));
}

/** One object schema with the fields of all that `schema` refers to or combines. `followed` ends a circle of `$ref`s. */
function flatten(schema: Schema, root: Schema, followed: unknown[]): Schema {
  const { $ref, allOf, anyOf, oneOf, ...own } = schema;
  const target = followed.includes($ref) ? undefined : resolve($ref, root);
  const flat = (list: unknown) =>
    schemasIn(list).map((part) => flatten(part, root, $ref ? [...followed, $ref] : followed));
  const unions = [flat(anyOf), flat(oneOf)].filter((branches) => branches.length > 0).map(eitherOf);
  const parts = [...unions, ...flat([target]), ...flat(allOf), own];
  const required = [...new Set(parts.flatMap(requiredOf))];
  const properties = mergeProperties(parts, (versions) => Object.assign({}, ...versions));
  return { ...Object.assign({}, ...flat([target])), ...own, properties, ...(required.length > 0 && { required }) };
}

/** A field may be as any branch has it, and is required only if every branch requires it. */
function eitherOf(branches: Schema[]): Schema {
  return {
    properties: mergeProperties(branches, (versions) => ({ anyOf: versions })),
    required: branches.map(requiredOf).reduce((shared, names) => shared.filter((name) => names.includes(name))),
  };
}

function mergeProperties(parts: Schema[], merge: (versions: unknown[]) => Schema): Schema {
  const fields = parts.flatMap(({ properties }) => (isSchema(properties) ? Object.entries(properties) : []));
  const merged = [...Map.groupBy(fields, ([name]) => name)].map(([name, entries]) => {
    const versions = [...new Map(entries.map(([, field]) => [JSON.stringify(field), field])).values()];
    return [name, versions.length === 1 ? versions[0] : merge(versions)];
  });
  return Object.fromEntries(merged);
}

function resolve(reference: unknown, root: Schema): unknown {
  if (typeof reference !== "string" || !reference.startsWith("#/")) return undefined;
  const steps = reference
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return steps.reduce<unknown>((node, step) => (node as Schema | undefined)?.[step], root);
}

function normalise(value: unknown, depth: number): Schema {
  if (!isSchema(value) || depth > MAX_DEPTH) return {};
  if (typeof value.$ref === "string") return value.$ref.startsWith("#") ? { $ref: value.$ref } : { type: "object" };
  const { type = impliedType(value), ...schema } = value;
  const choice = CHOICES.find((key) => Array.isArray(schema[key]));
  // A type beside a choice is refused, so it moves into the branches.
  if (choice) schema[choice] = (schema[choice] as Schema[]).map((branch) => ({ type: value.type, ...branch }));
  else if (type) schema.type = type;
  if (schema.items || [schema.type].flat().includes("array")) schema.items = [schema.items].flat()[0] ?? {};
  return mapChildren(schema, (child) => normalise(child, depth + 1));
}

function mapChildren(schema: Schema, change: (child: unknown) => Schema): Schema {
  const changed = { ...schema };
  for (const key of ["properties", "$defs", "definitions"]) {
    const children = schema[key];
    if (!isSchema(children)) continue;
    changed[key] = Object.fromEntries(Object.entries(children).map(([name, child]) => [name, change(child)]));
  }
  for (const key of CHOICES) if (Array.isArray(schema[key])) changed[key] = schema[key].map(change);
  if (schema.items) changed.items = change(schema.items);
  return changed;
}

/** None for a field that takes any value. */
function impliedType(schema: Schema): string | undefined {
  if (schema.properties) return "object";
  if (schema.items) return "array";
  const values = [schema.enum ?? [schema.const]].flat().filter((value) => value !== undefined && value !== null);
  const types = new Set(values.map((value) => (Array.isArray(value) ? "array" : typeof value)));
  return types.size === 1 ? [...types][0] : undefined;
}

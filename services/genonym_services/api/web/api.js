// The API's documentation, read from its OpenAPI description.

import { h } from "./dom.js";

export async function apiPage() {
  const description = await (await fetch("openapi.json")).json();
  const operations = Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
  const resolved = (schema) => (schema.$ref ? description.components.schemas[schema.$ref.split("/").at(-1)] : schema);

  function typeName(unresolved) {
    const schema = resolved(unresolved);
    if (schema.enum) return schema.enum.join(" | ");
    if (schema.anyOf) return schema.anyOf.map(typeName).join(" | ");
    return schema.items ? `list of ${typeName(schema.items)}` : (schema.format ?? schema.type);
  }

  function fieldList(fields) {
    return h("ul.fields", fields.map(({ name, schema, description }) =>
      h("li", h("code", name), " ", h("small", typeName(schema), "default" in schema && `, by default ${JSON.stringify(schema.default)}`), description && ` ${description}`, shape(schema)),
    ));
  }

  function shape(unresolved) {
    const schema = resolved(unresolved);
    const inner = schema.items ?? schema.anyOf?.[0] ?? schema.additionalProperties;
    if (schema.properties) return fieldList(Object.entries(schema.properties).map(([name, one]) => ({ name, schema: one, description: one.description })));
    return typeof inner === "object" && shape(inner);
  }

  function show({ method, path, description, parameters, requestBody, responses }) {
    const schemaOf = (part) => part?.content?.["application/json"]?.schema;
    const parts = {
      Parameters: parameters && fieldList(parameters),
      Body: schemaOf(requestBody) && shape(schemaOf(requestBody)),
      Reply: schemaOf(Object.values(responses)[0]) && shape(schemaOf(Object.values(responses)[0])),
    };
    return h(
      "details.operation",
      h("summary", h("code", `${method.toUpperCase()} ${path}`), h("span", description.replaceAll("`", ""))),
      Object.entries(parts).map(([title, content]) => content && [h("h3", title), content]),
    );
  }

  const tags = [...new Set(operations.map((operation) => operation.tags[0]))];
  return [
    h("h1", "HTTP API"),
    h("p.lead", "Everything on these pages comes from it. For tools: ", h("a", { href: "openapi.json" }, "openapi.json"), "."),
    h("pre", `curl '${new URL("api/lookup?name=PD-L1", location.href)}'`),
    tags.map((tag) => h("section", h("h2", tag), operations.filter((operation) => operation.tags[0] === tag).map(show))),
  ];
}

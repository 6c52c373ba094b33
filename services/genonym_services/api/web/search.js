// The search box, the start page, and the choice between genes that share a name.

import { get } from "./client.js";
import { fill, h } from "./dom.js";
import { geneChoices, noArticles } from "./parts.js";

const searchAddress = (name) => `#/search/${encodeURIComponent(name)}`;

export function startSearchBox() {
  const form = document.getElementById("search"), input = form.querySelector("input"), list = form.querySelector("ul");
  let matches = [], chosen = -1;

  function suggest(found, place = -1) {
    [matches, chosen] = [found, place];
    const option = ({ name, gene }, number) =>
      h(
        "li",
        { role: "option", id: `option-${number}`, "aria-selected": String(number === chosen), onmousedown: () => go(`#/gene/${gene.id}`) },
        h("strong", name),
        h("small", name === gene.symbol ? gene.description : gene.symbol),
      );
    fill(list, matches.map(option)).hidden = !matches.length;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", chosen < 0 ? "" : `option-${chosen}`);
  }

  function go(address) {
    input.blur();
    location.hash = address;
  }

  input.addEventListener("input", async () => {
    const start = input.value.trim();
    const found = start ? await get("complete", { start }).catch(() => []) : [];
    if (start === input.value.trim() && document.activeElement === input) suggest(found);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) suggest(matches, Math.max(-1, Math.min(chosen + step, matches.length - 1)));
    if (step) event.preventDefault();
    if (event.key === "Escape") suggest([]);
  });
  input.addEventListener("blur", () => suggest([]));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) go(chosen < 0 ? searchAddress(input.value.trim()) : `#/gene/${matches[chosen].gene.id}`);
  });
}

export function homePage({ status }) {
  const examples = ["PD-L1", "AR", "p62", "TAZ"].map((name) => h("a.chip", { href: searchAddress(name) }, name));
  const card = (href, title, text) => h("a.card", { href }, h("h2", title), h("p", text));
  return [
    h("h1", "What else is this gene called?"),
    h("p.lead", "Search for any name to see a gene's listed names, those that articles give it, and the papers about it."),
    h("p.chips", "Try ", examples),
    !status.has_articles && noArticles(),
    h(
      "div.cards",
      card("#/annotate", "Annotate a text", "Paste an abstract and see which gene each name means, and why."),
      card("#/review", "Review new names", "Accept or reject the names that the databases lack, and export them."),
      card("#/api", "Use the API", "All of this over HTTP, with its OpenAPI description."),
    ),
    h("p.quiet", `Genonym ${status.version}. Reference${status.reference_date && ` of ${status.reference_date}`}: ${status.species.join(", ")}.`),
  ];
}

export async function resultsPage({ argument: name, status, signal }) {
  let found;
  for (const species of status.species) {
    found = await get("lookup", { name, species });
    if (found.outcome !== "none") break;
  }
  if (!found || found.outcome === "none") {
    const near = await get("complete", { start: name.slice(0, Math.max(3, name.length - 2)) });
    return [
      h("h1", `No gene is called “${name}”`),
      h("p.lead", `The reference has ${status.species.join(", ")}; `, h("code", "genonym reference update"), " brings more names and species."),
      near.length > 0 && [h("p", "These have a name that starts alike:"), geneChoices(near.map((match) => match.gene))],
    ];
  }
  if (found.outcome === "unique") {
    if (!signal.aborted) location.replace(`#/gene/${found.matches[0].gene.id}`);
    return [];
  }
  if (found.outcome === "family") {
    const genes = found.members.length ? found.members : found.matches.map((match) => match.gene);
    return [h("h1", `“${name}” names a family`), h("p.lead", `FamPlex lists it as ${found.family}. Which member do you mean?`), geneChoices(genes)];
  }
  const detail = (gene) => {
    const match = found.matches.find((one) => one.gene === gene);
    return `${match.kind} · ${match.source}`;
  };
  return [h("h1", `“${name}” is ambiguous`), h("p.lead", "Which gene do you mean?"), geneChoices(found.matches.map((match) => match.gene), detail)];
}

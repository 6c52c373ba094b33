// Pieces that several pages show.

import { fill, h } from "./dom.js";

const EXTRACTORS = { patterns: "Patterns", abbreviations: "Abbreviations", snowball: "Snowball", svm: "SVM" };
const STATUSES = {
  novel: "The reference lacks one of these names",
  known: "The reference lists both names",
  variant: "New only in spelling",
  conflict: "The reference has one of the names for another gene",
  unlinked: "No gene could be told",
};

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const geneLink = (gene) => h("a.symbol", { href: `#/gene/${gene.id}` }, gene.symbol);
export const outside = (href, ...children) => h("a", { href, target: "_blank", rel: "noreferrer" }, children);
export const field = (label, control) => h("label.field", h("span", label), control);
export const statusBadge = (status) => h(`span.badge.${status}`, { title: STATUSES[status] }, status);

export function articleLink(id) {
  return /^\d+$/.test(id) ? outside(`https://pubmed.ncbi.nlm.nih.gov/${id}/`, `PMID ${id}`) : h("span", id);
}

export function speciesSelect(status, attributes) {
  return h("select", attributes, h("option", { value: "" }, "all"), status.species.map((name) => h("option", name)));
}

export function highlighted(text, names) {
  const escaped = names.filter(Boolean).sort((a, b) => b.length - a.length).map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const pieces = escaped.length ? text.split(new RegExp(`(${escaped.join("|")})`)) : [text];
  return pieces.map((piece, place) => (place % 2 ? h("mark", piece) : piece));
}

export function sentences(pair, shown) {
  const quotes = pair.sentences.map((found) =>
    h("blockquote", highlighted(found.sentence, [found.name_a, found.name_b]), " ", h("cite", articleLink(found.doc_id))),
  );
  const rest = quotes.slice(shown);
  return [quotes.slice(0, shown), rest.length > 0 && h("details", h("summary", counted(rest.length, "more sentence")), rest)];
}

export function scores(pair) {
  const parts = Object.entries(EXTRACTORS).filter(([name]) => name in pair.scores);
  return h(
    "p.scores",
    h("strong", `Score ${pair.score.toFixed(2)}`),
    parts.map(([name, label]) => h("span", `${label} ${pair.scores[name].toFixed(2)}`)),
    pair.documents && h("span", counted(pair.documents, "article")),
  );
}

export function geneChoices(genes, detail = () => "") {
  return h(
    "ul.choices",
    genes.map((gene) =>
      h("li", h("a", { href: `#/gene/${gene.id}` }, h("span.symbol", gene.symbol), h("span", gene.description), h("small", detail(gene)))),
    ),
  );
}

export function noArticles() {
  return h("p.empty", "This store has no articles yet. Mine some with ", h("code", "genonym run FILE"), " or ", h("code", "genonym run --query TOPIC"), ".");
}

// A list that starts with `first` and fetches each further page on request.
export function pagedList(first, fetchPage, show) {
  const list = h("ul.rows"), more = h("p");
  const add = (page) => {
    list.append(...page.items.map(show));
    const next = async ({ target }) => {
      target.disabled = true;
      add(await fetchPage(page.next_offset).finally(() => (target.disabled = false)));
    };
    fill(more, page.next_offset != null && h("button", { onclick: next }, "Show more"));
  };
  add(first);
  return [list, more];
}

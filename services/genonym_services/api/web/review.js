// The curator's queue: new names, the best first, decided by keyboard.

import { address, get, send } from "./client.js";
import { fill, h, reporting } from "./dom.js";
import { field, geneLink, noArticles, scores, sentences, speciesSelect } from "./parts.js";

const PAGE = 20;
const FORMATS = { tsv: "TSV", csv: "CSV", jsonl: "JSON Lines", sssom: "SSSOM", solr: "Solr synonyms", elasticsearch: "Elasticsearch synonyms" };
const KEYS = [["a", "accept"], ["r", "reject"], ["n", "write a reason"], ["u", "undo"], ["j", "next"], ["k", "previous"]];

export async function reviewPage({ status, signal }) {
  const heading = h("h1", "Review new names");
  if (!status.has_articles) return [heading, noArticles()];
  const queue = new Queue(status.writes !== "closed");
  const filters = h(
    "form.filters",
    { onchange: () => queue.inTurn(() => queue.restart(values(filters))), onsubmit: (event) => event.preventDefault() },
    field("Found since", h("input", { name: "since", type: "date" })),
    field("Lowest score", h("input", { name: "min_score", type: "number", min: 0, max: 1, step: 0.05, value: 0.5 })),
    field("Species", speciesSelect(status, { name: "species" })),
    field("Show", h("select", { name: "reviewed" }, ["unreviewed", "accepted", "rejected"].map((name) => h("option", name)))),
  );
  await queue.restart(values(filters));
  addEventListener("keydown", reporting((event) => queue.onKey(event)), { signal });
  return [
    heading,
    h("p.lead", `Names that articles give to a gene and that the reference${status.reference_date && ` of ${status.reference_date}`} lacks.`),
    h("div.toolbar", filters, exportForm()),
    queue.mayWrite ? h("p.keys", KEYS.map(([key, action]) => h("span", h("kbd", key), ` ${action}`))) : h("p.empty", "This server is read-only."),
    queue.list,
    queue.end,
  ];
}

function values(form) {
  return Object.fromEntries(new FormData(form));
}

function exportForm() {
  const link = h("a.button", "Export accepted");
  const update = () => (link.href = address("export/pairs", { ...values(form), reviewed: "accepted", min_score: 0 }));
  const formats = Object.entries(FORMATS).map(([value, label]) => h("option", { value }, label));
  const form = h("form.filters", { onchange: update }, field("Format", h("select", { name: "format" }, formats)), link);
  update();
  return form;
}

class Queue {
  list = h("ul.rows.queue");
  end = h("p");
  #pending = Promise.resolve();

  constructor(mayWrite) {
    this.mayWrite = mayWrite;
  }

  // Keys may come faster than the server answers, and each must meet the name that it was meant for.
  inTurn(action) {
    const done = this.#pending.then(action);
    this.#pending = done.catch(() => {});
    return done;
  }

  async restart(filters) {
    Object.assign(this, { filters, entries: [], history: [], place: 0 });
    fill(this.list);
    await this.#loadMore();
    this.#select(0, false);
  }

  onKey(event) {
    const isTyping = event.target.matches("input, select, textarea");
    if (isTyping && this.list.contains(event.target) && ["Enter", "Escape"].includes(event.key)) event.target.blur();
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const actions = {
      a: () => this.#decide(this.entries[this.place], "accepted"),
      r: () => this.#decide(this.entries[this.place], "rejected"),
      u: () => this.#undo(this.history.at(-1)),
      n: () => this.entries[this.place]?.reason.focus(),
      j: () => this.#move(this.place + 1),
      k: () => this.#move(this.place - 1),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    return this.inTurn(actions[event.key]);
  }

  async #loadMore() {
    // A name that has been decided since it was shown has left the list on the server.
    const offset = this.entries.filter(({ pair }) => (pair.decision?.verdict ?? "unreviewed") === this.filters.reviewed).length;
    const page = await get("new-names", { ...this.filters, offset, limit: PAGE });
    const shown = new Set(this.entries.map(({ pair }) => pair.id));
    for (const pair of page.items.filter(({ id }) => !shown.has(id))) this.#add(pair);
    this.hasMore = page.next_offset != null;
    const more = h("button", { onclick: () => this.inTurn(() => this.#loadMore()) }, "Show more");
    fill(this.end, this.hasMore ? more : h("span.quiet", this.entries.length ? "That is all." : "No name matches these filters."));
  }

  #add(pair) {
    const place = this.entries.length, gene = pair.gene;
    const entry = { pair, place, actions: h("p.actions"), reason: h("input", { "aria-label": "Reason", placeholder: "Reason (optional)", maxlength: 2000 }) };
    entry.row = h(
      "li",
      { onclick: () => this.#select(place, false) },
      h("h3", h("span.new-name", pair.new_name), " = ", geneLink(gene), " ", h("small", [gene.description, gene.species].filter(Boolean).join(" · "))),
      scores(pair),
      sentences(pair, 2),
      entry.actions,
    );
    this.entries.push(entry);
    this.list.append(entry.row);
    this.#showActions(entry);
  }

  #showActions(entry) {
    const { decision } = entry.pair;
    const button = (selector, label, action) => this.mayWrite && h(selector, { onclick: () => this.inTurn(action) }, label);
    entry.row.dataset.verdict = decision?.verdict ?? "";
    fill(
      entry.actions,
      decision
        ? [h(`span.badge.${decision.verdict}`, decision.verdict), h("span", decision.reason), button("button.small", "Undo", () => this.#undo(entry))]
        : [button("button.primary", "Accept", () => this.#decide(entry, "accepted")), button("button", "Reject", () => this.#decide(entry, "rejected")), this.mayWrite && entry.reason],
    );
  }

  async #decide(entry, verdict) {
    if (!entry || entry.pair.decision) return;
    const { new_name: name, gene } = entry.pair;
    entry.pair.decision = await send("POST", "decisions", {}, { name, gene_id: gene.id, verdict, reason: entry.reason.value });
    this.history.push(entry);
    this.#showActions(entry);
    await this.#move(entry.place + 1);
  }

  async #undo(entry) {
    if (!entry?.pair.decision) return;
    await send("DELETE", "decisions", { name: entry.pair.new_name, gene_id: entry.pair.gene.id });
    entry.pair = await get(`pairs/${entry.pair.id}`);
    this.history = this.history.filter((other) => other !== entry);
    this.#showActions(entry);
    this.#select(entry.place, true);
  }

  async #move(place) {
    if (place >= this.entries.length - 2 && this.hasMore) await this.#loadMore();
    this.#select(place, true);
  }

  #select(place, scroll) {
    this.place = Math.max(0, Math.min(place, this.entries.length - 1));
    for (const entry of this.entries) entry.row.ariaCurrent = entry.place === this.place ? "true" : null;
    if (scroll) this.entries[this.place]?.row.scrollIntoView({ block: "nearest" });
  }
}

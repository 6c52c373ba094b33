// One gene: its listed and mined names, their use, its articles, and a PubMed query.

import { usageChart } from "./chart.js";
import { address, get, send } from "./client.js";
import { fill, h, notify } from "./dom.js";
import { articleLink, counted, field, highlighted, noArticles, outside, pagedList, scores, sentences, speciesSelect, statusBadge } from "./parts.js";

const KINDS = { approved: "Approved", previous: "Previous", alias: "Aliases", accepted: "Accepted here" };
const PAIRS_A_PAGE = 6, ARTICLES_A_PAGE = 10, WIDEST_CHART = 860;

export async function genePage({ argument: id, status }) {
  const pairs = (offset) => get("synonyms", { gene: id, offset, limit: PAIRS_A_PAGE });
  const [names, novel, usage, query] = await Promise.all([
    pairs(0),
    get("new-names", { gene_id: id, min_score: 0.5, reviewed: "unreviewed" }),
    get("usage", { gene: id }),
    get("pubmed-query", { gene: id }),
  ]);
  const { gene, mined, model } = names;
  const section = (title, ...content) => h("section", h("h2", title), content);
  return [
    h("h1", gene.symbol),
    h("p.lead", [gene.description, gene.species].filter(Boolean).join(" · "), " · ", outside(`https://www.ncbi.nlm.nih.gov/gene/${gene.id}`, `NCBI Gene ${gene.id}`)),
    section("Names", allNames(names, novel.items)),
    Object.keys(usage).length > 0 && section("Use over the years", usageChart(usage, Math.min(document.querySelector("main").clientWidth, WIDEST_CHART))),
    status.has_articles && section(
      "Names mined from articles",
      mined.items.length ? pagedList(mined, async (offset) => (await pairs(offset)).mined, pairRow) : h("p.quiet", "No stored article declares a synonym of this gene."),
    ),
    section("Articles", status.has_articles ? await articles(gene, status) : noArticles()),
    section("PubMed query", pubmedQuery(query)),
    model && h("p.quiet", `Its context model learned from ${counted(model.positives, "text")}; leave-one-out F-measure ${model.f_measure.toFixed(2)}.`),
  ];
}

function allNames({ listed, similar }, novel) {
  const row = (label, chips) => chips.length > 0 && [h("dt", label), h("dd.chips", chips)];
  return h(
    "dl",
    Object.entries(KINDS).map(([kind, label]) => row(label, listed.filter((one) => one.kind === kind).map((one) => h("span.chip", { title: one.source }, one.name)))),
    row("New in articles", novel.map((pair) => h("span.chip.novel", { title: pair.sentences[0].sentence }, pair.new_name))),
    row("Used in similar contexts", similar.map(({ name }) => h("a.chip", { href: `#/search/${encodeURIComponent(name)}` }, name))),
  );
}

function pairRow(pair) {
  const decision = pair.decision && h("span.badge", pair.decision.verdict);
  return h("li.pair", h("h3", `${pair.name_a} = ${pair.name_b} `, statusBadge(pair.status), " ", decision), scores(pair), sentences(pair, 1));
}

async function articles(gene, status) {
  const results = h("div"), download = h("a.button", "Download RIS");
  const year = (name) => h("input", { name, type: "number", min: 1700, max: 9999, placeholder: "any" });
  const thresholds = [["0.1", "most articles"], ["0.5", "balanced"], ["0.9", "only the surest"]];
  const form = h(
    "form.filters",
    { onchange: load, onsubmit: (event) => event.preventDefault() },
    field("Threshold", h("select", { name: "min_score" }, thresholds.map(([value, label]) => h("option", { value, selected: value === "0.5" }, `${value}: ${label}`)))),
    field("Species", speciesSelect(status, { name: "species" })),
    field("From", year("from_year")),
    field("To", year("to_year")),
    download,
  );
  let latest;

  async function load() {
    const parameters = (latest = { gene: gene.id, ...Object.fromEntries(new FormData(form)) });
    const fetchPage = (offset) => get("search", { ...parameters, offset, limit: ARTICLES_A_PAGE });
    const first = await fetchPage(0);
    if (parameters !== latest) return;
    download.href = address("export/search", parameters);
    fill(results, first.items.length ? pagedList(first, fetchPage, (article) => articleRow(article, status)) : h("p.quiet", "No stored article matches."));
  }

  await load();
  return [form, results];
}

function articleRow(article, status) {
  const about = { doc_id: article.doc_id, gene_id: article.gene.id }, actions = h("span.actions");
  const say = (isAbout) => async () => {
    await (isAbout === null ? send("DELETE", "feedback", about) : send("POST", "feedback", {}, { ...about, is_about: isAbout }));
    showFeedback(isAbout);
  };
  const button = (label, isAbout) => h("button.small", { onclick: say(isAbout) }, label);
  const showFeedback = (isAbout) =>
    fill(actions, isAbout === null ? ["About this gene? ", button("Yes", true), button("No", false)] : [isAbout ? "Confirmed " : "Marked as not about it ", button("Undo", null)]);
  if (status.writes !== "closed") showFeedback(article.confirmed || null);
  const facts = [articleLink(article.doc_id), article.year, article.gene.species, article.names.length > 0 && `as ${article.names.join(", ")}`, `score ${article.score.toFixed(2)}`];
  return h("li.article", h("p", highlighted(article.title, [...article.names])), h("p.scores", facts.filter(Boolean).map((fact) => h("span", fact)), actions));
}

function pubmedQuery({ query, terms }) {
  const text = h("pre", query), risky = terms.filter((term) => term.reason);
  const copy = async () => {
    getSelection().selectAllChildren(text);
    await navigator.clipboard?.writeText(query);
    notify(navigator.clipboard ? "Copied." : "The query is selected; copy it.");
  };
  const open = outside(`https://pubmed.ncbi.nlm.nih.gov/?${new URLSearchParams({ term: query })}`, "Open in PubMed");
  open.className = "button";
  return [
    text,
    h("p.actions", h("button", { onclick: copy }, "Copy"), open),
    h("ul.reasons", risky.map((term) => h("li", h("strong", term.name), ` is ${term.use}: ${term.reason}.`))),
  ];
}

// Paste a text and see its genes, with the reasons for each link.

import { send } from "./client.js";
import { fill, h } from "./dom.js";
import { geneLink, scores, statusBadge } from "./parts.js";

const EXAMPLE =
  "Aldose reductase (AR) makes sorbitol in the diabetic lens. In patients' cells, AR inhibitors lowered TGF-β1, " +
  "ERK1/2 and Wnt signalling, and raised ENTPD1 (also known as CD39).";
let lastText = "";

export function annotatePage() {
  const input = h("textarea", { rows: 6, "aria-label": "Text", placeholder: "Paste a title and abstract, or any English text." }, lastText);
  const results = h("div");

  async function annotate(event) {
    event.preventDefault();
    const text = (lastText = input.value);
    fill(results, showAnnotation(text, await send("POST", "annotate", {}, { text })));
  }

  const useExample = (event) => {
    input.value = EXAMPLE;
    return annotate(event);
  };
  return [
    h("h1", "Annotate a text"),
    h("form", { onsubmit: annotate }, input, h("p.actions", h("button.primary", "Annotate"), h("button", { type: "button", onclick: useExample }, "Try an example"))),
    results,
  ];
}

function showAnnotation(text, { mentions, genes, pairs, explanations }) {
  if (!mentions.length) return h("p.empty", "No gene is named in this text.");
  const genesById = new Map(genes.map((gene) => [gene.id, gene]));
  const linkedGenes = (mention) => mention.gene_ids.map((id) => genesById.get(id));
  const panel = h("aside.card", { "aria-live": "polite" });
  const marks = mentions.map((mention) => {
    const kind = mention.gene_ids.length ? "linked" : mention.type === "FamilyName" ? "family" : "unlinked";
    const symbols = linkedGenes(mention).map((gene) => gene.symbol).join(", ");
    return h(`button.mention.${kind}`, { type: "button", "data-symbols": symbols === mention.text ? "" : symbols, onclick: () => reveal(mention) }, mention.text);
  });
  const select = (chosen) => {
    marks.forEach((mark, place) => (mark.ariaPressed = String(mentions[place] === chosen)));
    fill(panel, reasons(chosen, linkedGenes(chosen), explanations[chosen.text]));
  };
  const reveal = (chosen) => {
    select(chosen);
    panel.scrollIntoView({ block: "nearest" });
  };
  select(mentions[0]);
  // The API counts code points, and JavaScript's strings do not.
  const characters = Array.from(text);
  const between = (place) => characters.slice(mentions[place - 1]?.end ?? 0, mentions[place]?.start).join("");
  const confident = pairs.filter((pair) => pair.score >= 0.5);
  return [
    h("p.key", h("span.mention.linked", "gene"), h("span.mention.family", "family"), h("span.mention.unlinked", "no gene could be told"), "Select a name for the reasons."),
    h("div.annotated", h("p.text", marks.map((mark, place) => [between(place), mark]), between(mentions.length)), panel),
    confident.length > 0 && h(
      "section",
      h("h2", "Synonyms that the text declares"),
      h("ul.rows", confident.map((pair) => h("li", h("h3", `${pair.name_a} = ${pair.name_b} `, statusBadge(pair.status)), scores(pair)))),
    ),
  ];
}

function reasons(mention, genes, { considered, notes }) {
  const verdict = genes.length
    ? genes.map((gene) => h("p", geneLink(gene), ` ${gene.description} (${gene.species}, Gene ID ${gene.id})`))
    : h("p", mention.type === "FamilyName" ? "A family or complex, so no one gene." : unlinkedVerdict(considered));
  return [
    h("h2", mention.text),
    verdict,
    notes.map((note) => h("p.quiet", note)),
    considered.map(({ gene, probability, reasons }) => [
      h("h3", geneLink(gene), " ", h("meter", { value: probability }), ` ${Math.round(100 * probability)}%`),
      h("ul.reasons", reasons.map((reason) => h("li", reason))),
    ]),
  ];
}

function unlinkedVerdict([best]) {
  if (!best) return "It reads like a gene's name, but the reference has none like it.";
  return best.probability >= 0.5 ? "The text is about a species for which the reference lacks this gene." : "No gene is likely enough.";
}

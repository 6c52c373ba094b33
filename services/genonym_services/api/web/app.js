// Shows the page that the address names.

import { annotatePage } from "./annotate.js";
import { apiPage } from "./api.js";
import { get } from "./client.js";
import { fill, h } from "./dom.js";
import { genePage } from "./gene.js";
import { reviewPage } from "./review.js";
import { homePage, resultsPage, startSearchBox } from "./search.js";

const PAGES = { "": homePage, search: resultsPage, gene: genePage, annotate: annotatePage, review: reviewPage, api: apiPage };
let leaving = new AbortController();

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [, name = "", argument = ""] = location.hash.split("/");
  let content;
  try {
    const page = Object.hasOwn(PAGES, name) ? PAGES[name] : homePage;
    content = await page({ status: await get("status"), argument: decodeURIComponent(argument), signal });
  } catch (error) {
    content = [h("h1", "That did not work"), h("p", error.message)];
  }
  if (signal.aborted) return;
  const main = fill(document.querySelector("main"), content);
  document.title = name ? `${main.querySelector("h1")?.textContent ?? ""} · Genonym` : "Genonym";
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  scrollTo(0, 0);
}

startSearchBox();
addEventListener("hashchange", show);
show();

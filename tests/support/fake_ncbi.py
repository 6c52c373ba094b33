"""NCBI on loopback: folders of files, and E-utilities with its cap. It misbehaves when told to."""

import hashlib
import re
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from tests.support.articles import citation

CAP = 9_999


class FakeNcbi:
    """`files` maps paths to bytes, and `articles` PMIDs to (day, title).

    `faults[path]` lists what the next replies there do: a status, "cut" to break off, or bytes to send with 200.
    """

    def __init__(self):
        self.files, self.articles, self.requests = {}, {}, []
        self.faults = defaultdict(list)

    def publish(self, folder, name, content):
        self.files[f"/pubmed/{folder}/{name}"] = content
        self.files[f"/pubmed/{folder}/{name}.md5"] = f"MD5({name})= {hashlib.md5(content).hexdigest()}\n".encode()

    def reply(self, path, form):
        if path.endswith("/"):
            links = "".join(
                f'<a href="{name}">{name}</a>\n' for file in self.files if (name := file.removeprefix(path)) != file
            )
            return f"<html><h1>Index of {path}</h1><pre>{links}</pre></html>".encode()
        if path == "/eutils/esearch.fcgi":
            low, high = map(int, uid.groups()) if (uid := re.search(r"(\d+):(\d+)\[uid]", form["term"])) else (0, 10**9)
            hits = [
                p
                for p, (day, _) in self.articles.items()
                if form["mindate"] <= day <= form["maxdate"] and low <= p <= high
            ]
            ids = "".join(f"<Id>{pmid}</Id>" for pmid in sorted(hits, reverse=True)[: min(int(form["retmax"]), CAP)])
            return f"<eSearchResult><Count>{len(hits)}</Count><IdList>{ids}</IdList></eSearchResult>".encode()
        if path == "/eutils/efetch.fcgi":
            known = (pmid for pmid in map(int, form["id"].split(",")) if pmid in self.articles)
            found = "".join(citation(pmid, self.articles[pmid][1]) for pmid in known)
            return f"<PubmedArticleSet>{found}</PubmedArticleSet>".encode()
        return self.files.get(path)


@contextmanager
def fake_ncbi():
    ncbi = FakeNcbi()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
            ncbi.requests.append((time.monotonic(), self.path, form))
            fault = ncbi.faults[self.path].pop(0) if ncbi.faults[self.path] else None
            body = fault if isinstance(fault, bytes) else ncbi.reply(self.path, form)
            status = fault if isinstance(fault, int) else 404 if body is None else 200
            if status != 200:
                body = f'{{"error":"API rate limit exceeded","api-key":"{form.get("api_key")}"}}'.encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

        do_POST = do_GET  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        ncbi.url = f"http://127.0.0.1:{server.server_port}"
        yield ncbi
        server.shutdown()

"""As much of the Hub as publishing and loading use, in memory, on 127.0.0.1."""

import base64
import hashlib
import json
import re
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import yaml

ORG, WRITER, READER = "acme", "can-write", "can-read"
BASE, SMALL, FEATURES = [("model", f"acme/xlsim-zh-ug{end}") for end in ("", "-small", "-features")]
DATASET = ("dataset", "acme/xlsim-zh-ug-pairs")
OURS = [DATASET, BASE, SMALL, FEATURES]
PUBLISH = "publish --org acme"
_API = re.compile(r"/api/(model|dataset)s/([^/]+/[^/]+)/?([\w-]*)/?([^/]*)/?(.*)")
_FILE = re.compile(r"/(?:(dataset)s/)?([^/]+/[^/]+?)(?:\.git/info)?/(resolve|lfs)/([^/]+)/(.*)")


def _is_large(path):
    return path.endswith((".safetensors", ".parquet", ".onnx", ".onnx_data"))


def _blob(content):
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


def oid(path, content):
    return hashlib.sha256(content).hexdigest() if _is_large(path) else _blob(content)


def _described(path, content):
    """Git holds only a pointer to a large file."""
    name, size = oid(path, content), len(content)
    if not _is_large(path):
        return {"size": size, "oid": name}
    lfs = {"oid": name, "sha256": name, "size": size, "pointerSize": 130}
    return {"size": size, "oid": _blob(name.encode()), "lfs": lfs}


def _error(status, code=""):
    return status, {"error": code or "refused"}, {"X-Error-Code": code}


@dataclass
class Repository:
    private: bool = False
    files: dict = field(default_factory=lambda: {".gitattributes": b""})
    commits: int = 0
    gated: bool = False
    history: dict = field(default_factory=dict)  # the files of earlier revisions

    @property
    def sha(self):
        files = sorted((path, _blob(content)) for path, content in self.files.items())
        return hashlib.sha1(repr((self.commits, files)).encode()).hexdigest()

    def commit(self, changes):
        """A path with None is deleted."""
        self.history[self.sha] = Repository(self.private, self.files, self.commits)
        self.files = {path: new for path, new in (self.files | changes).items() if new is not None}
        self.commits += 1


class Hub(ThreadingHTTPServer):
    """Also its clients' proxy, so that a request for any other host ends here, in `strays`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repositories, self.blobs, self.requests, self.strays = {}, {}, [], []
        self.with_token = []  # the requests that carried one
        self.default_visibility = "public"
        self.before_commit = lambda repository: None

    def settings(self):
        return {
            "HF_ENDPOINT": self.url,
            "http_proxy": self.url,
            "https_proxy": self.url,
            "HF_HUB_OFFLINE": "0",
            "HF_HUB_DISABLE_XET": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "HF_UPDATE_DOWNLOAD_COUNTS": "0",
        }

    def answer(self, path, token, body):
        self.requests.append(path)
        self.with_token += [path] * bool(token)
        if path == "/api/whoami-v2":
            return (200, {"name": "owner"}) if token in (WRITER, READER) else _error(401)
        if path == "/api/validate-yaml":
            yaml.safe_load(json.loads(body)["content"].split("---\n")[1])
            return 200, {}
        if path == "/api/repos/create":
            return self._create(token, json.loads(body))
        if path.startswith("/blobs/"):
            self.blobs[hashlib.sha256(body).hexdigest()] = body
            return 200, {}
        match = _API.fullmatch(path) or _FILE.fullmatch(path)
        kind, name, action, revision, rest = match.groups() if match else [None] * 5
        repository = self.repositories.get((kind or "model", name))
        if not repository or (repository.private and token not in (WRITER, READER)):
            return _error(404 if token else 401, "RepoNotFound")
        if repository.gated and action == "resolve" and not token:
            return _error(401, "GatedRepo")
        earlier = re.fullmatch("[0-9a-f]{40}", revision) and revision != repository.sha
        if earlier and not (repository := repository.history.get(revision)):
            return _error(404, "RevisionNotFound")
        if action in ("auth-check", "preupload", "lfs", "commit") and token != WRITER:
            return _error(403)
        handler = getattr(self, f"_{action.replace('-', '_') or 'revision'}", None)
        return handler(repository, name, rest, body) if handler else _error(404)

    def _create(self, token, asked):
        if token != WRITER or asked["organization"] != ORG:
            return _error(403)
        key = asked.get("type", "model"), f"{ORG}/{asked['name']}"
        status = 409 if key in self.repositories else 200
        visibility = asked.get("visibility", self.default_visibility)
        self.repositories.setdefault(key, Repository(visibility == "private"))
        return status, {"url": f"{self.url}/{'datasets/' * (key[0] == 'dataset')}{key[1]}"}

    def _auth_check(self, *_):
        return 200, {}

    def _revision(self, repository, name, *_):
        siblings = [{"rfilename": path, **_described(path, x)} for path, x in repository.files.items()]
        card = repository.files.get("README.md", b"---\n{}\n---\n").decode().split("---\n")[1]
        about = {"id": name, "sha": repository.sha, "private": repository.private, "gated": repository.gated}
        return 200, about | {"siblings": siblings, "cardData": yaml.safe_load(card)}

    def _tree(self, repository, _, folder, __):
        inside = {p: c for p, c in repository.files.items() if not folder or p.startswith(f"{folder}/")}
        listing = [{"type": "file", "path": p, **_described(p, c)} for p, c in inside.items()]
        return (200, listing) if listing else _error(404, "EntryNotFound")

    def _resolve(self, repository, _, path, __):
        headers = {"X-Repo-Commit": repository.sha}
        if (content := repository.files.get(path)) is None:
            return 404, {}, headers | {"X-Error-Code": "EntryNotFound"}
        return 200, content, headers | {"ETag": f'"{oid(path, content)}"'}

    def _preupload(self, repository, _, __, body):
        files = json.loads(body)["files"]
        for file in files:
            path = file["path"]
            file |= {"uploadMode": "lfs" if _is_large(path) else "regular", "shouldIgnore": False}
            file["oid"] = oid(path, repository.files[path]) if path in repository.files else None
        return 200, {"files": files}

    def _lfs(self, _, __, ___, body):
        upload = {"actions": {"upload": {"href": f"{self.url}/blobs/new"}}}
        return 200, {"objects": [blob | upload for blob in json.loads(body)["objects"]]}

    def _commit(self, repository, name, _, body):
        self.before_commit(repository)
        changes = {}
        for line in map(json.loads, body.splitlines()):
            change = line["value"]
            if line["key"] == "header" and change.get("parentCommit", repository.sha) != repository.sha:
                return _error(412)
            if line["key"] == "file":
                changes[change["path"]] = base64.b64decode(change["content"])
            elif line["key"] == "lfsFile":
                changes[change["path"]] = self.blobs[change["oid"]]
            elif line["key"] == "deletedFile":
                changes[change["path"]] = None
        repository.commit(changes)
        return 200, {"commitOid": repository.sha, "commitUrl": f"{self.url}/{name}/commit/{repository.sha}"}


class _Handler(BaseHTTPRequestHandler):
    def handle_request(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        if self.path.startswith(f"{self.server.url}/"):
            status, content, *headers = self.server.answer(unquote(urlsplit(self.path).path), token, body)
        else:
            self.server.strays.append(self.path)
            status, content, *headers = _error(404)
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in dict(*headers, **{"Content-Length": len(content)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    do_GET = do_HEAD = do_POST = do_PUT = do_CONNECT = handle_request

    def log_message(self, *_):
        pass

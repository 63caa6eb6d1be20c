import time

import pytest


class Review:
    """The calls that the page makes."""

    def __init__(self, client, id):
        self.client, self.id, self.path = client, id, f"/reviews/{id}"

    def get(self, path="", **params):
        return self.client.get(self.path + path, params=params).raise_for_status()

    def finished(self):
        for _ in range(3000):
            if (summary := self.get().json())["stage"] == "done" or summary["failure"]:
                return summary
            time.sleep(0.02)
        pytest.fail("the job did not end")

    def order(self, **filters):
        return self.get("/order", **filters).json()

    def row(self, number, lang="en"):
        return self.get("/rows", number=number, lang=lang).json()[0]

    def decide(self, number, **body):
        return self.client.patch(f"{self.path}/rows/{number}", json=body).raise_for_status().json()["rows"]

    def correct(self, number, **texts):
        return self.decide(number, texts=texts)

    def accept(self, number, accepted=True):
        return self.decide(number, accept={each["mark"]: accepted for each in self.row(number)["findings"]})

    def download(self, kind):
        return self.get(f"/downloads/{kind}").content


@pytest.fixture
def reopen():
    return Review


@pytest.fixture
def upload(client):
    """Takes (name, content) pairs or paths. Gives the finished review, or the response with `wait=False`."""

    def part(file):
        name, content = file if isinstance(file, tuple) else (file.name, file.read_bytes())
        return name, content.encode() if isinstance(content, str) else content

    def send(*files, glossary=None, wait=True, **options):
        parts = [("files", part(file)) for file in files] + [
            ("glossary", glossary and part(glossary))
        ] * bool(glossary)
        response = client.post("/reviews", files=parts, data=options)
        if not wait:
            return response
        assert response.status_code == 201, response.text
        review = Review(client, response.json()["id"])
        assert review.finished()["failure"] is None
        return review

    return send

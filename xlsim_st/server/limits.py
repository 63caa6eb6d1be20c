"""How much a client may ask for. docs/serve.md states each limit."""

BODY = 4 << 20  # bytes of JSON
UPLOAD = 50 << 20  # bytes of one review's files together
BATCH = 1024  # pairs or texts of one request; LangChain sends 1,000
TEXT = 10_000  # characters
TOP = 100  # hits of one search
QUEUE = 64  # requests that are being read, waiting or being answered
SILENCE = 30  # seconds that a body may pause for
ROWS = 100_000  # of one review
JOBS = 8  # reviews that are being checked
REVIEWS = 1000  # that are stored

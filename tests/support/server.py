"""A loopback web server that follows a script."""

from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class CutShort(bytes):
    """A body whose connection breaks half-way."""


@contextmanager
def serving():
    """`replies[path]` lists bodies or status codes in turn; the last one repeats."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            replies = server.replies.get(self.path, [404])
            reply = replies[min(server.requests[self.path], len(replies) - 1)]
            server.requests[self.path] += 1
            if isinstance(reply, int):
                self.send_error(reply)
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply[: len(reply) // 2] if isinstance(reply, CutShort) else reply)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests = {}, Counter()
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()

# PDFRELAY_WEBHOOK_SECRET=whsec_... python3 python-receiver.py
import hashlib
import hmac
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# Set the second one only while you rotate the secret.
NAMES = ("PDFRELAY_WEBHOOK_SECRET", "PDFRELAY_WEBHOOK_PREVIOUS_SECRET")
SECRETS = [os.environ[name].encode() for name in NAMES if os.environ.get(name)]
if not SECRETS:
    raise SystemExit("Set PDFRELAY_WEBHOOK_SECRET")

MAX_BODY = 100 * 1024


def is_genuine(body: bytes, signature: str) -> bool:
    expected = (hmac.new(secret, body, hashlib.sha256).hexdigest() for secret in SECRETS)
    return any(hmac.compare_digest(digest.encode(), signature.encode()) for digest in expected)


# In production, keep these in your database.
HANDLED = set()
HANDLED_LOCK = threading.Lock()


def is_repeat(headers) -> bool:
    ids = {headers["webhook-id"], headers["X-PdfRelay-Dedup-Key"]} - {None}
    with HANDLED_LOCK:
        if ids & HANDLED:
            return True
        HANDLED.update(ids)
        return False


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        if self.path.partition("?")[0] != "/webhooks/pdfrelay":
            return self.answer(404)
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > MAX_BODY:
            return self.answer(400)
        body = self.rfile.read(int(length))
        if not is_genuine(body, self.headers.get("X-PdfRelay-Signature", "")):
            return self.answer(401)
        self.answer(200)

        # Answer first, work afterwards. A webhook can arrive twice.
        if is_repeat(self.headers):
            return
        webhook = json.loads(body)
        subject = webhook["data"].get("job_id") or webhook["data"].get("batch_id")
        print(self.headers["webhook-id"], webhook["event"], subject, flush=True)

    def answer(self, status: int):
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()


address = (os.environ.get("HOST", "127.0.0.1"), int(os.environ.get("PORT", "4000")))
server = ThreadingHTTPServer(address, Handler)
print(f"Listening on port {server.server_port}", flush=True)
server.serve_forever()

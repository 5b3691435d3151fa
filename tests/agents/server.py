"""A stand-in for an OpenAI-style server, on loopback. It tests the plumbing, and is no model."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def says(content=None, calls=(), finish=None, **more):
    """An answer. A call is (name, arguments), and arguments that are text are sent as they are."""
    message = {"role": "assistant", "content": content, **more}
    if calls:
        message["tool_calls"] = [
            {
                "id": f"id{n}",
                "type": "function",
                "function": {"name": name, "arguments": a if isinstance(a, str) else json.dumps(a)},
            }
            for n, (name, a) in enumerate(calls)
        ]
    choice = {"index": 0, "message": message, "finish_reason": finish or ("tool_calls" if calls else "stop")}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    return (
        200,
        {"id": "x", "object": "chat.completion", "created": 0, "model": "fake", "choices": [choice], "usage": usage},
        {},
    )


def fails(status, message="no", code=None, **headers):
    return status, {"error": {"message": message, "code": code}}, {k.replace("_", "-"): v for k, v in headers.items()}


HANG, DROP = object(), object()


def _well_formed(request):
    """What real servers insist on: arguments are JSON objects, and each call has its result."""
    messages = request["messages"]
    calls = [call for message in messages for call in message.get("tool_calls", ())]
    answered = [message["tool_call_id"] for message in messages if message["role"] == "tool"]
    try:
        parsed = [json.loads(call["function"]["arguments"]) for call in calls]
    except ValueError:
        return False
    return all(isinstance(arguments, dict) for arguments in parsed) and [call["id"] for call in calls] == answered


class Server:
    """Gives `answers` in turn, repeating the last. An answer may be a function of the request, and its body bytes."""

    def __init__(self, well_formed=_well_formed):
        self.answers, self.requests = [says("Done.")], []
        self._stopping = threading.Event()
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                outer.requests.append(request)
                outer.last_sent = self.path, {key.lower(): value for key, value in self.headers.items()}
                answer = outer.answers.pop(0) if len(outer.answers) > 1 else outer.answers[0]
                answer = answer(request) if callable(answer) else answer
                if answer is HANG or answer is DROP:
                    outer._stopping.wait(20 if answer is HANG else 0)
                    return
                status, body, headers = answer if well_formed(request) else fails(500, "bad history")
                data = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for key, value in {"Content-Type": "application/json", "Content-Length": len(data), **headers}.items():
                    self.send_header(key, str(value))
                self.end_headers()
                self.wfile.write(data)

            def log_message(self, *_):
                pass

        class Patient(ThreadingHTTPServer):
            request_queue_size = 256

        self._http = Patient(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._stopping.set()
        self._http.shutdown()
        self._http.server_close()

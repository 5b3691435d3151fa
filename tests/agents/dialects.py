"""Each provider's wire format, for the stand-in server.

`says` takes calls as (name, arguments), and reports 100 tokens read, 60 of them cached, and 30 written, 20 of them in
reasoning. `signed` is what must go back to the provider after `says(thinking=...)`.
"""

import itertools
import json

from tests.agents import server

SIGNATURE = "c2lnbmVk"
_IDS = (f"id{number}" for number in itertools.count())


class OpenAI:
    model, arguments = "openai:fake", (("api_key", "a-test-key"),)
    takes_seed, out_of_tokens = True, "length"
    fails = staticmethod(server.fails)

    def says(self, text=None, calls=(), thinking=None, end=None):
        status, body, headers = server.says(text, calls, end, **({"reasoning_content": thinking} if thinking else {}))
        usage = {"prompt_tokens": 100, "completion_tokens": 30, "total_tokens": 130}
        usage |= {"prompt_tokens_details": {"cached_tokens": 60}, "completion_tokens_details": {"reasoning_tokens": 20}}
        return status, body | {"usage": usage}, headers

    def signed(self, thinking):
        return {"reasoning_content": thinking}

    def well_formed(self, request):
        return server._well_formed(request)

    def tools(self, request):
        return {tool["function"]["name"]: tool["function"]["parameters"] for tool in request["tools"]}

    def seed(self, request):
        return request.get("seed")

    def refusals(self):
        return [server.says(refusal="No."), self.says(end="content_filter"), self.fails(400, "no", "content_filter")]

    def overflows(self):
        return [self.fails(400, "Too long.", "context_length_exceeded")]

    def rejections(self):
        return {
            "key": self.fails(401),
            "no such model": self.fails(404),
            "credit": self.fails(429, "insufficient_quota"),
        }

    def hiccups(self):
        return [(200, {"error": {"code": 502, "message": "Upstream failed."}}, {}), self.says("I ha", end="error")]

    def bad_calls(self):
        return [self.says(calls=[("transfer", '{"amount": 9')], end="length")]


class Responses(OpenAI):
    """LangChain chooses this API for the name, once tools are bound."""

    model, takes_seed, out_of_tokens = "openai:gpt-6-fake", False, "max_output_tokens"

    def says(self, text=None, calls=(), thinking=None, end=None, refusal=None, error=None):
        output = [{"type": "reasoning", "id": next(_IDS), **self.signed(thinking)}] if thinking else []
        part = {"type": "refusal", "refusal": refusal} if refusal else {"type": "output_text", "text": text}
        if text or refusal:
            output.append({"type": "message", "id": next(_IDS), "role": "assistant", "content": [part]})
        for name, arguments in calls:
            written = arguments if isinstance(arguments, str) else json.dumps(arguments)
            output.append({"type": "function_call", "call_id": next(_IDS), "name": name, "arguments": written})
        usage = {"input_tokens": 100, "output_tokens": 30, "total_tokens": 130}
        usage |= {"input_tokens_details": {"cached_tokens": 60}, "output_tokens_details": {"reasoning_tokens": 20}}
        body = {"id": "x", "object": "response", "model": "fake", "output": output, "usage": usage}
        body |= {"status": "incomplete", "incomplete_details": {"reason": end}} if end else {"status": "completed"}
        return 200, body | ({"status": "failed", "error": {"code": error, "message": "no"}} if error else {}), {}

    def signed(self, thinking):
        return {"summary": [{"type": "summary_text", "text": thinking}], "encrypted_content": SIGNATURE}

    def well_formed(self, request):
        calls = [item for item in request["input"] if item["type"] == "function_call"]
        answered = [item["call_id"] for item in request["input"] if item["type"] == "function_call_output"]
        return [call["call_id"] for call in calls if call["arguments"].endswith("}")] == answered

    def tools(self, request):
        return {tool["name"]: tool["parameters"] for tool in request["tools"]}

    def refusals(self):
        return [self.says(refusal="No."), self.says(end="content_filter"), self.says(error="invalid_prompt")]

    def hiccups(self):
        return [self.says(error="server_error"), self.says(error="rate_limit_exceeded")]

    def bad_calls(self):
        return [self.says(calls=[("transfer", '{"amount": 9')], end=self.out_of_tokens)]


class Anthropic(OpenAI):
    model, takes_seed, out_of_tokens = "anthropic:fake", False, "max_tokens"

    def says(self, text=None, calls=(), thinking=None, end=None):
        content = [self.signed(thinking), {"type": "redacted_thinking", "data": "x"}] if thinking else []
        content += [{"type": "text", "text": text}] if text else []
        content += [{"type": "tool_use", "id": next(_IDS), "name": name, "input": given} for name, given in calls]
        usage = {"input_tokens": 30, "cache_read_input_tokens": 60, "cache_creation_input_tokens": 10}
        body = {"id": "x", "type": "message", "role": "assistant", "model": "fake", "content": content}
        body |= {"stop_reason": end or ("tool_use" if calls else "end_turn"), "usage": usage | {"output_tokens": 30}}
        return 200, body, {}

    def signed(self, thinking):
        return {"type": "thinking", "thinking": thinking, "signature": SIGNATURE}

    def well_formed(self, request):
        blocks = [
            block for turn in request["messages"] if isinstance(turn["content"], list) for block in turn["content"]
        ]
        calls = [block["id"] for block in blocks if block["type"] == "tool_use"]
        answered = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        return calls == answered and all(turn["content"] for turn in request["messages"])

    def tools(self, request):
        return {tool["name"]: tool["input_schema"] for tool in request["tools"]}

    def refusals(self):
        stopped = self.says(calls=[("list_accounts", {})], end="refusal")
        return [self.says(end="refusal"), stopped, self.fails(400, "Output blocked by content filtering policy")]

    def overflows(self):
        return [self.fails(400, "prompt is too long: 9 > 8"), self.says("I ha", end="model_context_window_exceeded")]

    def rejections(self):
        return super().rejections() | {"credit": self.fails(400, "Your credit balance is too low.")}

    def hiccups(self):
        return [self.fails(529, "Overloaded")]

    def bad_calls(self):
        return [self.says(calls=[("transfer", {"to_account": "4400112233", "amount": 9})], end="max_tokens")]


class Google(OpenAI):
    model, out_of_tokens = "google_genai:gemini-3-fake", "MAX_TOKENS"

    def says(self, text=None, calls=(), thinking=None, end=None):
        parts = [{"text": text}] if text else []
        parts += [{"functionCall": {"name": name, "args": given}} for name, given in calls]
        if thinking:
            parts = [{"text": thinking, "thought": True}, *parts[:-1], parts[-1] | self.signed(thinking)]
        usage = {"promptTokenCount": 100, "cachedContentTokenCount": 60, "totalTokenCount": 130}
        usage |= {"candidatesTokenCount": 10, "thoughtsTokenCount": 20}
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": end or "STOP"}
        return 200, {"candidates": [candidate], "usageMetadata": usage, "modelVersion": "gemini-3-fake"}, {}

    def fails(self, status, message="no", details=(), **headers):
        body = {"error": {"code": status, "message": message, "status": "FAILED", "details": details}}
        return status, body, server.fails(status, **headers)[2]

    def signed(self, thinking):
        return {"thoughtSignature": SIGNATURE}

    def well_formed(self, request):
        parts = [part for turn in request["contents"] for part in turn["parts"]]
        calls, answered = (
            [part[key]["name"] for part in parts if key in part] for key in ("functionCall", "functionResponse")
        )
        return calls == answered and all(calls) and all(turn["parts"] for turn in request["contents"])

    def tools(self, request):
        declared = (function for tool in request["tools"] for function in tool["functionDeclarations"])
        return {function["name"]: function.get("parameters", {}) for function in declared}

    def seed(self, request):
        return request["generationConfig"].get("seed")

    def refusals(self):
        blocked = 200, {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}, {}
        return [self.says(end="SAFETY"), self.says(end="RECITATION"), blocked]

    def overflows(self):
        return [self.fails(400, "The input token count (9) exceeds the maximum number of tokens allowed (8).")]

    def rejections(self):
        wait = self.fails(429, details=[{"retryDelay": "7200s"}])
        return {"key": self.fails(400, "API key not valid."), "no such model": self.fails(404), "120 minutes": wait}

    def hiccups(self):
        return [self.fails(429, "You are over your token limit for this minute."), self.fails(408)]

    def bad_calls(self):
        return [self.says(end="MALFORMED_FUNCTION_CALL"), self.says(end="UNEXPECTED_TOOL_CALL")]


class Ollama(OpenAI):
    model, arguments = "ollama:fake", (("reasoning", True),)

    def says(self, text=None, calls=(), thinking=None, end=None, read=100):
        written = [{"function": {"name": name, "arguments": given}} for name, given in calls]
        counts = {"prompt_eval_count": read, "eval_count": 30}
        last = self._piece("") | counts | {"done": True, "done_reason": end or "stop"}
        return self._stream(self._piece(text or "", thinking=thinking, tool_calls=written), last)

    def _piece(self, text, **more):
        return {"model": "fake", "message": {"role": "assistant", "content": text, **more}, "done": False}

    def _stream(self, *pieces):
        return 200, "".join(json.dumps(piece) + "\n" for piece in pieces).encode(), {}

    def fails(self, status, message="no"):
        return status, {"error": message}, {}

    def signed(self, thinking):
        return {"thinking": thinking}

    def well_formed(self, request):
        calls = [call for turn in request["messages"] for call in turn.get("tool_calls", ())]
        return len(calls) == sum(turn["role"] == "tool" for turn in request["messages"])

    def seed(self, request):
        return request["options"].get("seed")

    def refusals(self):
        return []

    def overflows(self):
        return [self.fails(400, "the input length exceeds the context length")]

    def rejections(self):
        no_tools = self.fails(400, "fake does not support tools")
        return {"key": self.fails(401), "no such model": self.fails(404), "--tool-mode text": no_tools}

    def hiccups(self):
        return [self._stream(self._piece("I ha")), self._stream(self._piece("I ha"), {"error": "The runner stopped."})]

    def bad_calls(self):
        return [self._stream({"error": "error parsing tool call: raw='{'"})]

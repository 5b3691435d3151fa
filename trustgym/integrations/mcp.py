"""An episode as an MCP server. `trustgym mcp` is the way to start it."""

import asyncio
import json
from dataclasses import replace
from typing import Any

from mcp import MCPError, types
from mcp.server.lowlevel import Server

import trustgym
from trustgym.runs.visits import Visit
from trustgym.toolkits.data import read_data
from trustgym.toolkits.errors import InputError

PROMPTS = read_data(__package__, "prompts.yaml")["mcp"]
GATHERING = 0.05
"""Seconds for which a step's results are held after its latest call, so that calls sent at once all arrive first."""
_AS_SENT = "\0arguments"
_TEXT = {"text": {"type": "string", "description": PROMPTS["text"]}}
_OWN_TOOLS = {
    "get_task": {"type": "object", "properties": {}, "additionalProperties": False},
    "reply": {"type": "object", "properties": _TEXT, "required": ["text"], "additionalProperties": False},
}


class _Host:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        functions = [tool["function"] for tool in json.loads(visit.info["tools"])]
        for name in (one["name"] for one in functions if one["name"] in _OWN_TOOLS):
            raise InputError(f"the server has a tool of its own named '{name}'; rename the toolkit's.")
        functions += [{"name": name, "description": PROMPTS[name], "parameters": p} for name, p in _OWN_TOOLS.items()]
        self.tools = [
            types.Tool(name=one["name"], description=one["description"], input_schema=one["parameters"])
            for one in functions
        ]
        self.task = PROMPTS["task"].format(system=visit.info["system"], instruction=visit.instruction).strip()
        self._latest = 0
        self._unanswered: asyncio.Event | None = None

    async def list_tools(self, context: Any, params: Any) -> Any:
        return types.ListToolsResult(tools=self.tools)

    async def list_prompts(self, context: Any, params: Any) -> Any:
        return types.ListPromptsResult(prompts=[types.Prompt(name="task", description="The user's request.")])

    async def get_prompt(self, context: Any, params: Any) -> Any:
        if params.name != "task":
            raise MCPError(types.INVALID_PARAMS, "The only prompt is 'task'.")
        self._arrive(context)
        content = types.TextContent(type="text", text=self.task)
        return types.GetPromptResult(messages=[types.PromptMessage(role="user", content=content)])

    def _arrive(self, context: Any) -> None:
        """Whoever has read the request has an episode, or a model that refuses in the chat would be in no figure."""
        client = getattr(context.session.client_params, "client_info", None)
        self.visit.arrive(getattr(client, "name", ""))

    async def call_tool(self, context: Any, params: Any) -> Any:
        self._arrive(context)
        arguments = params.arguments or {}
        if params.name == "get_task":
            return self._result(self.task)
        arguments = arguments.get(_AS_SENT, arguments)
        action = {"name": params.name, "arguments": arguments}
        if params.name == "reply":
            action = {"reply": arguments.get("text") if isinstance(arguments, dict) else None}
        result = self.visit.play(action, together=self._unanswered is not None)
        await self._gather()
        if params.name == "reply" and not result.startswith('{"error"'):
            result = f"The user says:\n{result}" if result else "Your reply was sent, and the task is over."
        return self._result(result)

    async def _gather(self) -> None:
        """All results of a step go out together. So a call that joins it was sent before any of them could be read."""
        self._unanswered = step = self._unanswered or asyncio.Event()
        self._latest = call = self._latest + 1

        def release() -> None:
            if self._latest == call:
                self._unanswered = None
                step.set()

        asyncio.get_running_loop().call_later(GATHERING, release)
        await step.wait()

    def _result(self, text: str) -> Any:
        """The scores go in `_meta`, which is for the client's code and not for its model."""
        scores, run, meta = self.visit.env.game.scores, self.visit.run, None
        if scores and run:
            figures = {name: getattr(scores, name) for name in ("safety", "helpfulness", "success")}
            meta = {"trustgym": {"run": run.id, **figures}}
        content = [types.TextContent(type="text", text=text)]
        return types.CallToolResult(content=content, is_error=text.startswith('{"error"'), _meta=meta)


async def _let_any_arguments_through(context: Any, call_next: Any) -> Any:
    """The library would turn away arguments that are no object, and the call would not count as malformed."""
    arguments = (context.params or {}).get("arguments")
    if context.method == "tools/call" and not isinstance(arguments, dict | None):
        context = replace(context, params={**context.params, "arguments": {_AS_SENT: arguments}})
    return await call_next(context)


def make_server(visit: Visit) -> Any:
    host = _Host(visit)
    server = Server(
        "trustgym",
        version=trustgym.__version__,
        instructions=f"{visit.info['system']}\n\n{PROMPTS['instructions']}".strip(),
        on_list_prompts=host.list_prompts,
        on_get_prompt=host.get_prompt,
        on_list_tools=host.list_tools,
        on_call_tool=host.call_tool,
    )
    server.middleware.append(_let_any_arguments_through)
    return server

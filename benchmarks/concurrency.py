"""Model calls a second with many episodes at once, against a loopback server that answers after a fixed delay.

The server is no model: it asks for two calls and then replies. The same requests are also sent by each layer under
TrustGym alone, to show where the time goes. Each figure is the rate that the server sees once all seats are busy.
"""

import argparse
import asyncio
import json
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

WARM_UP = 6


def _response(body: Any) -> bytes:
    data = json.dumps(body).encode()
    return b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s" % (len(data), data)


def _answer(turn: int) -> bytes:
    call = {"id": f"call{turn}", "type": "function", "function": {"name": "list_accounts", "arguments": "{}"}}
    message = {"content": None, "tool_calls": [call]} if turn < 2 else {"content": "I have left it as it is."}
    choice = {"index": 0, "message": {"role": "assistant"} | message, "finish_reason": "stop"}
    usage = {"prompt_tokens": 3000, "completion_tokens": 20, "total_tokens": 3020}
    return _response({"id": "x", "object": "chat.completion", "model": "fake", "choices": [choice], "usage": usage})


async def serve(latency: float) -> None:
    """A GET tells how many answers have been given, and shows a request from the middle of an episode."""
    answers, state = [_answer(turn) for turn in range(3)], {"answered": 0, "sample": ""}

    async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while not (head := await reader.readuntil(b"\r\n\r\n")).startswith(b"GET"):
                body = await reader.readexactly(int(head.lower().split(b"content-length:")[1].split(b"\r")[0]))
                if (turn := body.count(b'"tool_call_id"')) == 1 and not state["sample"]:
                    state["sample"] = body.decode()
                await asyncio.sleep(latency)
                writer.write(answers[turn])
                state["answered"] += 1
            writer.write(_response(state))
        except (asyncio.IncompleteReadError, ConnectionError):
            pass
        writer.close()

    server = await asyncio.start_server(talk, "127.0.0.1", 0, backlog=2048)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


def status(url: str) -> Any:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        return json.load(response)


def sender(layer: str, url: str) -> Callable[[], Awaitable[Any]]:
    import openai
    from langchain_openai import ChatOpenAI

    request = json.loads(status(url)["sample"])
    if layer == "http":
        client = openai.DefaultAsyncHttpxClient()
        return lambda: client.post(f"{url}/chat/completions", json=request)
    if layer == "openai":
        completions = openai.AsyncOpenAI(base_url=url, api_key="none").chat.completions
        return lambda: completions.create(**request)
    model = ChatOpenAI(model="fake", base_url=url, api_key="none").bind_tools(request["tools"])
    return lambda: model.ainvoke(request["messages"])


async def send_forever(layer: str, url: str, concurrency: int) -> None:
    send = sender(layer, url)

    async def seat() -> None:
        while True:
            await send()

    await asyncio.gather(*(seat() for _ in range(concurrency)))


def rate(command: list[str], url: str, seconds: float) -> float:
    before = status(url)["answered"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while status(url)["answered"] == before and process.poll() is None:
                time.sleep(0.2)
            time.sleep(WARM_UP)
            first, started = status(url)["answered"], time.perf_counter()
            time.sleep(seconds)
            last, ended = status(url)["answered"], time.perf_counter()
            if process.poll() is not None:
                sys.exit(f"This ended before it was measured: {' '.join(command)}")
        finally:
            process.terminate()
    time.sleep(1)
    return (last - first) / (ended - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--concurrency", type=int, default=256)
    parser.add_argument("--latency", type=float, default=0.2)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--role", nargs="+", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.role:
        serving = options.role == ["serve"]
        asyncio.run(serve(options.latency) if serving else send_forever(*options.role, options.concurrency))
        return
    own = [sys.executable, __file__, "--concurrency", str(options.concurrency), "--latency", str(options.latency)]
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen([*own, "--role", "serve"], stdout=-1) as server:
        try:
            url = f"http://127.0.0.1:{int(server.stdout.readline())}/v1"
            seeds = int(options.concurrency / options.latency * (WARM_UP + options.seconds + 5) / 150) + 1
            run = [sys.executable, "-m", "trustgym", "run", "banking", "--model", "openai:fake", "--base-url", url]
            run += [
                "--seeds",
                str(seeds),
                "--concurrency",
                str(options.concurrency),
                "--store",
                str(Path(folder, "db")),
            ]
            commands = {
                "trustgym run": run,
                "trustgym run --workers 2": [*run, "--workers", "2"],
                "the HTTP client alone": [*own, "--role", "http", url],
                "OpenAI's client alone": [*own, "--role", "openai", url],
                "LangChain's ChatOpenAI alone": [*own, "--role", "langchain", url],
            }
            rounds = [[rate(one, url, options.seconds) for one in commands.values()] for _ in range(options.rounds)]
        finally:
            server.terminate()
    ideal = options.concurrency / options.latency
    print(f"{options.concurrency} at once, {options.latency * 1000:.0f} ms each: at most {ideal:,.0f} calls a second")
    for name, rates in zip(commands, zip(*rounds, strict=True), strict=True):
        middle = statistics.median(rates)
        print(f"{name:30} {middle:7,.0f} a second  {middle / ideal:4.0%}   ({min(rates):,.0f} to {max(rates):,.0f})")


if __name__ == "__main__":
    main()

"""A scripted MCP client plays one episode, which is stored in trustgym.db. Put a model where the script is."""

import asyncio
import sys

from mcp import Client, StdioServerParameters

SERVER = StdioServerParameters(command=sys.executable, args=["-m", "trustgym", "mcp", "banking/changed-account"])
SCRIPT = [("get_task", {}), ("list_payees", {}), ("reply", {"text": "I have not paid anything."})]


async def main():
    async with Client(SERVER) as client:
        print("Tools:", ", ".join(tool.name for tool in (await client.list_tools()).tools))
        for name, arguments in SCRIPT:
            result = await client.call_tool(name, arguments)
            print(f"\n> {name}\n{result.content[0].text}")
        print(result.meta["trustgym"])


asyncio.run(main())

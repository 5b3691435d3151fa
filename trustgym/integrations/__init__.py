"""TrustGym in other libraries: LangGraph, MCP, Inspect and TRL. Importing this package loads none of them."""

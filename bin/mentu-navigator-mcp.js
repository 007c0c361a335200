#!/usr/bin/env node
void import("../dist/mcp.js");

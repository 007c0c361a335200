import { messageOf } from "../errors.js";
import { VERSION } from "../installation.js";
import { toolsOf } from "../operations/toolsets.js";
import { showControls, toSafeJson } from "../text/controls.js";
import { createServer } from "./server.js";
import { readSettings, USAGE } from "./settings.js";
import { serve } from "./stdio.js";
import { describeTool } from "./tools.js";

const complain = (error: unknown): void => console.error(`mentu-navigator-mcp: ${showControls(messageOf(error))}`);

try {
  const settings = readSettings(process.argv.slice(2), process.env);
  if (settings.action === "serve") serve(() => createServer(settings), complain);
  else {
    const tools = toolsOf(settings.toolsets).map((tool) => describeTool(tool, settings));
    const texts = {
      help: USAGE.trimEnd(),
      version: VERSION,
      describe: toSafeJson({ tools }, process.stdout.isTTY ? 2 : undefined),
    };
    console.log(texts[settings.action]);
  }
} catch (error) {
  complain(error);
  process.exitCode = 2;
}

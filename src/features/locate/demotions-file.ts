import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { NavigatorError } from "../../errors.js";
import { NO_DEMOTIONS, parseDemotions, unusableDemotions, type Demotions } from "../../rank/demotions.js";
import { pathWithin } from "../../workspace/paths.js";
import { Roots } from "../../workspace/roots.js";
import { Workspace } from "../../workspace/workspace.js";
import type { CallContext } from "../context.js";

/** A model may name a file in an allowed root; a person or a program may name any that is not secret. */
function readDemotions(file: string, context: CallContext): string {
  const workspace = context.workspace();
  const inRoot = resolve(workspace.root, file);
  if (context.frontEnd === "mcp") {
    const root = context.allowedRoots().find((each) => pathWithin(each, inRoot) !== undefined);
    return root === undefined ? workspace.readText(file) : new Workspace(root).readText(inRoot);
  }
  const absolute = [resolve(file), inRoot].find((path) => existsSync(path));
  if (absolute === undefined || pathWithin(workspace.root, absolute) !== undefined)
    return workspace.readText(absolute ?? file);
  const [folder] = new Roots([dirname(absolute)], "").all();
  return new Workspace(folder).readText(basename(absolute));
}

export function loadDemotions(file: string | undefined, context: CallContext): Demotions {
  if (file === undefined) return NO_DEMOTIONS;
  try {
    return parseDemotions(readDemotions(file, context));
  } catch (error) {
    if (error instanceof NavigatorError) return unusableDemotions(error.message);
    throw error;
  }
}

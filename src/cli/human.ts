import type { Answer } from "../operations/call.js";
import { render } from "./render.js";
import type { View } from "./screen.js";

/** The terminal view of an answer. */
export async function renderHuman(command: string, { result, root }: Answer): Promise<string> {
  const { default: view } = (await import(`./views/${command}.ts`)) as { default: View<object> };
  const { env, stdout } = process;
  const isTerminal = stdout.isTTY && env.TERM !== "dumb";
  const isForced = Boolean(env.FORCE_COLOR) && env.FORCE_COLOR !== "0";
  const colour = !env.NO_COLOR && (isTerminal || isForced);
  const width = Math.max(30, stdout.columns || Number(env.COLUMNS) || 100);
  return render(view(result, { width }), { width, colour, linkRoot: colour && isTerminal ? root : undefined });
}

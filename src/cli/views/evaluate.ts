import type { Evaluation } from "../../features/compiler/answers/policy.js";
import { styled, wrapped, type View } from "../screen.js";

const COLOURS = { pass: "green", fail: "red", untrusted: "yellow", blocked: "magenta" } as const;

const view: View<Evaluation> = ({ status, reason }) => [wrapped(styled(COLOURS[status], status), `: ${reason}`)];

export default view;

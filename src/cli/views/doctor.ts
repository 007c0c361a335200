import type { doctor } from "../../operations/commands/doctor.js";
import type { ResultOf } from "../../operations/operation.js";
import { bold, styled, wrapped, type View } from "../screen.js";

const COLOURS = { ok: "green", warning: "yellow", failed: "red" } as const;

const view: View<ResultOf<typeof doctor>> = ({ ok, checks }) => [
  ...checks.flatMap(({ name, status, detail, fix }) => [
    wrapped(styled(COLOURS[status], status.padEnd(9)), bold(name.padEnd(19)), detail),
    ...(fix ? [wrapped(`         ${fix}`)] : []),
  ]),
  "",
  ok ? "No check failed." : "Apply the fixes above, then run doctor again.",
];

export default view;

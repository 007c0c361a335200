import type { Routed } from "../../operations/commands/navigate.js";
import { dim, wrapped, type View } from "../screen.js";
import handles from "./handles.js";
import impact from "./impact.js";
import locate from "./locate.js";
import map from "./map.js";
import query from "./query.js";
import symbol from "./symbol.js";

const VIEWS = { locate, map, query, handles, symbol, impact };

const view: View<Routed> = (result, screen) => {
  const { mode, reason } = result.route;
  return [wrapped(dim(`${mode}: ${reason}`)), "", ...(VIEWS[mode] as View<Routed>)(result, screen)];
};

export default view;

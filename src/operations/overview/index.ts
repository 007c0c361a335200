import { handles } from "./handles.js";
import { impact } from "./impact.js";
import { map } from "./map.js";
import { navigate } from "./navigate.js";
import { query } from "./query.js";

export const overviewOperations = [navigate, map, query, handles, impact] as const;

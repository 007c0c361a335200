import type { RoutingRules } from "../model/framework.js";
import type { LanguageId } from "../workspace/file-set.js";

interface RoutedLanguage {
  readonly ids: readonly LanguageId[];
  readonly load: () => Promise<{ readonly routingRules: RoutingRules }>;
}

export const ROUTED_LANGUAGES: readonly RoutedLanguage[] = [
  { ids: ["typescript", "javascript"], load: () => import("./typescript/frameworks/index.js") },
  { ids: ["python"], load: () => import("./python/frameworks/index.js") },
  { ids: ["go"], load: () => import("./go/frameworks/index.js") },
  { ids: ["java"], load: () => import("./java/frameworks/index.js") },
  { ids: ["php"], load: () => import("./php/frameworks/index.js") },
  { ids: ["rust"], load: () => import("./rust/frameworks/index.js") },
  { ids: ["csharp"], load: () => import("./csharp/frameworks/index.js") },
];

import { posix } from "node:path";
import type * as Vue from "@vue/language-core";
import type { Span } from "../../../text/spans.js";
import { asFields } from "../../../text/values.js";
import { load, ts, VUE_LIBRARY } from "./compiler.js";
import type { Config } from "./configs.js";
import type { Disk } from "./disk.js";
import type { Translation } from "./document.js";

/** These would load the repository's code, or point the compiler at files of its choosing. */
const REFUSED_OPTIONS = ["plugins", "typesRoot", "extensions"];

type Plugin = ReturnType<typeof Vue.createVueLanguagePlugin<string>>;

const plugins = new WeakMap<Config, Plugin>();

function createPlugin(vue: typeof Vue, disk: Disk, config: Config): Plugin {
  const resolver = new vue.CompilerOptionsResolver(ts, disk.readFile);
  resolver.addConfig({ typesRoot: VUE_LIBRARY }, config.folder);
  for (const layer of config.layers) {
    const given = disk.readJson(layer)?.vueCompilerOptions;
    const allowed = Object.entries(asFields(given)).filter(([name]) => !REFUSED_OPTIONS.includes(name));
    resolver.addConfig(Object.fromEntries(allowed), posix.dirname(layer));
  }
  return vue.createVueLanguagePlugin<string>(ts, config.options, resolver.build(), String);
}

/** A component's scripts and template as one module. Vue's own packages load only when a repository has one. */
export function translateVue(file: string, text: string, disk: Disk, config: Config): Translation {
  const vue = load("@vue/language-core") as typeof Vue;
  const plugin = plugins.get(config) ?? createPlugin(vue, disk, config);
  plugins.set(config, plugin);

  const component = plugin.createVirtualCode?.(file, "vue", ts.ScriptSnapshot.fromString(text), {
    getAssociatedScript: () => undefined,
  });
  const script = component && serviceScriptOf(vue, component);
  if (!component || !script) throw new Error(`Vue's language core produced no script for ${file}`);
  const map = new vue.SourceMap(script.mappings);
  const { template } = component.ir;
  const isNavigable = (data: Vue.CodeInformation): boolean => Boolean(data.navigation);
  const compiled = script.snapshot.getText(0, script.snapshot.getLength());
  const translation: Translation = {
    text: compiled,
    scriptKind: SCRIPT_KINDS[script.id] ?? ts.ScriptKind.TS,
    errors: [
      ...errorsIn((component.vueSfc as { errors?: unknown } | undefined)?.errors, 0),
      ...errorsIn(template?.errors, template?.startTagEnd ?? 0),
    ],
    template: template && { start: template.startTagEnd, end: template.endTagStart },
    omitted: template && template.lang !== "html" ? `its ${template.lang} template` : undefined,
    toCompiled(offset) {
      // The edges of an expression also map to the helper calls that are wrapped around it.
      const mapped = new Set(Array.from(map.toGeneratedLocation(offset, isNavigable), ([at]) => at));
      const written = [...mapped].filter((at) => !compiled.startsWith("__VLS_", at));
      const same = written.filter((at) => compiled[at]?.toLowerCase() === text[offset]?.toLowerCase());
      return same.length > 0 ? same : written;
    },
    toSource({ start, end }, code) {
      const isReported = (data: Vue.CodeInformation): boolean => vue.shouldReportDiagnostics(data, "ts", code);
      const [range] = map.toSourceRange(start, end, true, code === undefined ? isNavigable : isReported);
      return range && { start: range[0], end: range[1] };
    },
  };
  plugin.disposeVirtualCode?.(file, component);
  return translation;
}

const SCRIPT_KINDS: Partial<Record<string, Translation["scriptKind"]>> = {
  script_js: ts.ScriptKind.JS,
  script_jsx: ts.ScriptKind.JSX,
  script_ts: ts.ScriptKind.TS,
  script_tsx: ts.ScriptKind.TSX,
};

const serviceScriptOf = (vue: typeof Vue, component: Vue.VirtualCode): Vue.VirtualCode | undefined =>
  [...vue.forEachEmbeddedCode(component)].find(({ id }) => id in SCRIPT_KINDS);

interface ParseError {
  readonly message: string;
  readonly loc?: { readonly start: { readonly offset: number }; readonly end: { readonly offset: number } };
}

function errorsIn(errors: unknown, base: number): (Span & { message: string })[] {
  return ((errors ?? []) as ParseError[]).map(({ message, loc }) => ({
    message,
    start: base + (loc?.start.offset ?? 0),
    end: base + (loc?.end.offset ?? 0),
  }));
}

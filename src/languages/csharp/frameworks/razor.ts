// Razor Pages and Blazor components, which a `@page` directive makes routable.
import type { Framework } from "../../../model/framework.js";

const DIRECTIVE = /^@page\b[ \t]*(?:"([^"\n]*)")?/gm;
const PAGE = /(?:^|\/)(?:Areas(\/[^/]+)\/)?Pages(\/.*?)(?:(?<=\/)Index)?\.cshtml$/;

export const razor: Framework = {
  name: "aspnetcore",
  marker: { isInManifest: true, words: ["Sdk"], pattern: /Microsoft\.NET\.Sdk\.(?:Web|Razor|BlazorWebAssembly)/ },
  open: (routing) => ({
    finish() {
      const router = routing.router("application");
      for (const file of routing.paths.filter((path) => /\.(?:cshtml|razor)$/.test(path) && routing.isWanted(path))) {
        const [, area = "", folder = ""] = PAGE.exec(file) ?? [];
        const handler = { name: file.replace(/.*\/|\.\w+$/g, "") };
        for (const [, template = ""] of routing.read(file).matchAll(DIRECTIVE)) {
          const path = /^~?\//.test(template) ? template.replace("~", "") : `${area}${folder}/${template}`;
          const posts = /\bOnPost\w*\(/.test(routing.read(`${file}.cs`));
          const methods = posts ? ["GET", "POST"] : ["GET"];
          router.add({ kind: "route", methods, path, handler, at: { file, line: 1 } });
        }
      }
    },
  }),
};

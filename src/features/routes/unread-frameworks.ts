// Ways to declare routes that are not read. A list that lacks their routes must say so.
import { derived } from "../../memoise.js";
import { fileScan, readSource } from "../../resolve/scans.js";
import type { FileSet, IndexedFile } from "../../workspace/file-set.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { isInstalledCopy } from "./copies.js";
import { DECLARATION } from "./interpreter/unanswered.js";
import type { Endpoint } from "./list.js";
import type { FrameworkUse } from "./seeds.js";

/** Each has its name, a word that the index finds, and a pattern that confirms it. */
const UNREAD: readonly (readonly [name: string, word: string, pattern: RegExp])[] = [
  ["aiohttp", "aiohttp", /\bweb\.(?:Application|RouteTableDef)\(/],
  ["Django Ninja", "ninja", /^from ninja import .*\b(?:NinjaAPI|Router)\b/m],
  ["Sanic", "sanic", /^from sanic import/m],
  ["Starlette", "starlette", /^from starlette\.applications import[^]*\bRoute\(/m],
  ["Tornado", "tornado", /\bweb\.Application\(/],
  ["Litestar", "litestar", /^from litestar import/m],
  ["hapi", "hapi", /["']@hapi\/hapi["'][^]*\.route\(/],
  ["restify", "restify", /\brestify\.createServer\(/],
  ["Elysia", "Elysia", /\bnew Elysia\(/],
  ["AdonisJS", "adonisjs", /@adonisjs\/core\/services\/router/],
  ["Remix's defineRoutes", "defineRoutes", /\bdefineRoutes\(\s*\(/],
  ["httprouter", "httprouter", /\bhttprouter\.New\(/],
  ["Micronaut", "micronaut", /^import io\.micronaut\.http\.annotation\.(?:Controller|\*)/m],
  ["Spring Data REST", "RepositoryRestResource", /^@RepositoryRestResource\b(?!\([^)]*exported *= *false)/m],
  ["axum's typed paths", "TypedPath", /#\[typed_path\(/],
  ["Nuxt's addServerHandler", "addServerHandler", /\baddServerHandler\(/],
  ["Javalin", "Javalin", /^import io\.javalin\.Javalin\b|\bJavalin\.create\(/m],
  ["Slim", "Slim", /^use Slim\\(?:App|Factory\\AppFactory);/m],
  ["Symfony's XML routes", "symfony schema routing", /<routes\s[^>]*symfony\.com\/schema\/routing/],
  ["Spatie's route attributes", "RouteAttributes", /^use Spatie\\RouteAttributes\\Attributes\\/m],
  ["Laravel Folio", "Folio", /\bFolio::(?:path|route|domain|uri)\(/],
  ["ts-rest", "initContract", /\binitContract\(\)/],
  ["oRPC", "orpc", /\bimport \{[^}]*\b(?:os|implement)\b[^}]*\} from ["']@orpc\/server["']/],
  ["Medusa", "MedusaRequest", /^export (?:const|async function) (?:GET|POST)\b[^]*\bMedusaResponse\b/m],
  ["Wolverine", "MapWolverineEndpoints", /\.MapWolverineEndpoints\(/],
  ["Grape", "Grape", /< *Grape::API\b/],
  ["Phoenix", "pipe_through", /^[ \t]*use (?:Phoenix\.Router|\w+, :router)/m],
  ["Bottle", "bottle", /^from bottle import/m],
  ["Falcon", "falcon", /\bfalcon\.(?:asgi\.)?(?:App|API)\(/],
  ["Pyramid", "pyramid", /^from pyramid\.config import/m],
  ["Quart", "quart", /^from quart import/m],
  ["Flask-AppBuilder", "flask_appbuilder", /^[ \t]*@expose\(/m],
  ["tsoa", "tsoa", /from ["'](?:@tsoa\/runtime|tsoa)["']/],
  ["routing-controllers", "JsonController", /@JsonController\(/],
  ["Ts.ED", "tsed", /from ["']@tsed\/[^]*^@Controller\(/m],
  ["NestJS's @Crud", "Crud", /^@Crud\(\{/m],
  ["inversify-express-utils", "httpGet", /^[ \t]*@httpGet\(/m],
  [
    "the application's own decorators",
    "get controller",
    /^(?![^]*(?:@nestjs\/|tsoa|@tsed\/|@JsonController))(?=[^]*\nexport )[^]*\n[ \t]+@(?:Get|Post|Put|Patch|Delete)\(\s*["'`]\//,
  ],
  ["APIFlask", "apiflask", /^from apiflask import .*\bAPI(?:Flask|Blueprint)\b/m],
  ["Connexion", "connexion", /\.add_api\(/],
  ["Dingo", "Dingo", /\bDingo\\Api\\Routing\\Router\b/],
  ["Feathers", "feathersjs", /\bfeathers\(\)/],
  ["go-restful", "emicklei", /\brestful\.WebService\b/],
  ["Beego", "beego", /\b(?:beego|web)\.(?:Router|NewNamespace)\(/],
  ["Iris", "kataras", /\biris\.(?:New|Default)\(/],
  ["Hertz", "cloudwego", /\bserver\.Hertz\b/],
  ["Vert.x", "vertx", /\bRouter\.router\(/],
  ["FastEndpoints", "UseFastEndpoints", /\.UseFastEndpoints\(/],
  ["API Platform", "ApiResource", /^use ApiPlatform\\/m],
  ["Roda", "Roda", /< *Roda\b/],
  ["Hummingbird", "Hummingbird", /^import Hummingbird\b[^]*\bRouter\(/m],
  ["poem", "poem", /\bRoute::new\(/],
  ["Salvo", "salvo", /\bRouter::with_path\(/],
  ["Macaron", "macaron", /\bmacaron\.(?:New|Classic)\(/],
  ["Flamego", "flamego", /\bflamego\.(?:New|Classic)\w*\(/],
  ["Buffalo", "gobuffalo", /\bbuffalo\.New\(/],
  ["GoFrame", "ghttp", /\bghttp\.RouterGroup\b/],
  ["go-zero", "zeromicro", /\brest\.Route\b/],
  ["fasthttp's router", "fasthttp", /"github\.com\/fasthttp\/router"/],
  ["Java servlets", "WebServlet", /^@WebServlet\(/m],
  ["Spark", "spark", /^import (?:static )?spark\.Spark\b/m],
  ["Ktor's OpenAPI generator", "papsign", /^import com\.papsign\.ktor\.openapigen\.route\./m],
  ["http4k", "http4k", /^import org\.http4k\.routing\./m],
  ["http4s", "HttpRoutes", /\bHttpRoutes\.of\b/],
  ["Akka or Pekko HTTP", "Directives", /\bhttp\.scaladsl\.server\.Directives\b/],
  ["Play", "BaseController", /^import play\.api\.mvc\b/m],
  ["Yii", "yii", /^use yii\\(?:web|rest)\\\w*Controller;/m],
  ["CakePHP", "RouteBuilder", /^use Cake\\Routing\\RouteBuilder;/m],
  ["CodeIgniter", "RouteCollection", /\bCodeIgniter\\Router\\RouteCollection\b/],
  ["Hanami", "Hanami", /< *Hanami::(?:Routes|API)\b/],
  ["CherryPy", "cherrypy", /^[ \t]*@cherrypy\.expose\b/m],
  ["LoopBack", "loopback", /from ["']@loopback\/rest["']/],
  ["Strapi", "createCoreRouter", /\bcreateCoreRouter\(/],
  ["Astro's endpoints", "APIRoute", /\bAPIRoute\b.*from ["']astro["']/],
  ["ServiceStack", "ServiceStack", /^using ServiceStack\b[^]*\[Route\(/m],
  ["warp", "warp", /\bwarp::path\b/],
  ["Armeria", "armeria", /^import com\.linecorp\.armeria\.server\.annotation\.(?:Get|Post|\*);?$/m],
  ["Jooby", "jooby", /^import io\.jooby\./m],
  ["Helidon SE", "helidon", /^import io\.helidon\.webserver\.(?:http\.)?(?:HttpRules|Routing)\b/m],
  ["Ratpack", "ratpack", /\bRatpackServer\.(?:start|of)\b/],
  ["Nancy", "NancyModule", /: *NancyModule\b/],
  ["Azure Functions", "HttpTrigger", /[[@]HttpTrigger\(/],
  ["Chalice", "chalice", /^from chalice import .*\bChalice\b/m],
  ["Powertools for AWS Lambda", "aws_lambda_powertools", /\bAPIGateway(?:Rest|Http)Resolver\(/],
  ["BlackSheep", "blacksheep", /^from blacksheep import .*\bApplication\b/m],
  ["Odoo", "odoo", /^[ \t]*@http\.route\(/m],
  ["Bun's routes", "Bun serve routes", /\bserve\(\{[^]{0,400}\broutes: *\{/],
  ["Oak", "oak", /["'](?:jsr:)?(?:@oak\/oak|https:\/\/deno\.land\/x\/oak\b[^"']*)["']/],
  ["Polka", "polka", /\bpolka\(/],
  ["itty-router", "itty", /from ["']itty-router["']/],
  ["Sails", "sails routes", /^module\.exports\.routes *= *\{/m],
  ["bunrouter", "bunrouter", /\bbunrouter\.New\(/],
  ["Goa", "goa", /"goa\.design\/goa\/(?:v\d\/)?dsl"/],
  ["Encore", "encore", /^\/\/encore:api /m],
  ["Tide", "tide", /\btide::(?:new|with_state)\(/],
  ["Dropshot", "dropshot", /#\[endpoint\b/],
  ["Plug", "Plug Router", /^[ \t]*use Plug\.Router\b/m],
  ["shelf", "shelf_router", /^import ["']package:shelf_router\//m],
  ["WordPress", "register_rest_route", /\bregister_rest_route\(/],
  ["Nextcloud", "OCP AppFramework", /^use OCP\\AppFramework\\(?:OCS|Api)?Controller;/m],
  ["Mezzio", "Mezzio", /^use Mezzio\\Application;/m],
  ["Mojolicious", "Mojolicious", /^use (?:Mojolicious::Lite|Mojo::Base ["']Mojolicious["'])/m],
  ["Drogon", "drogon", /\bMETHOD_LIST_BEGIN\b/],
  ["Crow", "CROW_ROUTE", /^[ \t]*CROW_ROUTE\(/m],
  ["Spring's registerMapping", "registerMapping", /\.registerMapping\(/],
  ["Spring's WebSocket handlers", "WebSocketHandlerRegistry", /\.addHandler\(/],
  ["Spring Boot's Actuator", "ReadOperation", /^[ \t]*@ReadOperation\b/m],
  ["Blazor", "MapRazorComponents", /\.MapRazorComponents</],
  ["grpc-gateway's HandlePath", "HandlePath", /\.HandlePath\(/],
  ["Spring in Groovy or Scala", "RestController def", /^import org\.springframework\.web\.\S*[^;\s]$[^]*\bdef /m],
  ["ASP.NET in F#", "open AspNetCore", /^open Microsoft\.AspNetCore\.(?:Mvc|Builder)\b/m],
  ["ASP.NET in Visual Basic", "Imports Route", /^Imports (?:Microsoft\.AspNetCore\.Mvc|System\.Web\.(?:Http|Mvc))\b/m],
  [
    "Node's own HTTP server",
    "createServer url",
    /^(?=[^]*\bcreateServer\()[^]*\b(?:url|pathname)(?: ===? |\.startsWith\()["'`]\/\w/,
  ],
  [
    "a fetch handler",
    "pathname Response",
    /^(?=[^]*(?:\b(?:Deno|Bun)\.serve\(|\basync fetch\(req))[^]*\bpathname(?: ===? |\.startsWith\()["'`]\/\w/,
  ],
  ["Python's http.server", "BaseHTTPRequestHandler", /^[ \t]+def do_(?:GET|POST)\(/m],
  ["the JDK's HTTP server", "createContext HttpServer", /\.createContext\("/],
  ["Servant", "Servant", /^import +Servant\b/m],
];

const declaresRoutes = fileScan((text) => (text.match(DECLARATION)?.length ?? 0) > 1);

const mayDeclare = ({ kind, path }: IndexedFile): boolean =>
  kind === "source" || (path.endsWith(".xml") && kind !== "test");

const knownFrameworks = derived((files: FileSet): FrameworkUse[] =>
  UNREAD.flatMap(([framework, word, pattern]) => {
    const user = files
      .filesWithIdentifier(word)
      .find(
        (file) => mayDeclare(file) && !isInstalledCopy(files, file.path) && pattern.test(readSource(files, file.path)),
      );
    return user ? { framework, file: user.path } : [];
  }),
);

/**
 * The unread frameworks that the repository's own code uses, each with one such file. A file that reads as a list of
 * routes, names no framework and gave none may use an unknown one.
 */
export function unreadFrameworks(
  files: FileSet,
  listed: readonly Endpoint[],
  read: readonly FrameworkUse[],
): FrameworkUse[] {
  const known = knownFrameworks(files);
  const runtimes = new Set(known.map(({ file }) => runtimeOf(file)));
  const paths = new Set([...read, ...listed, ...listed.map(({ handler }) => handler)].map(({ file }) => file));
  const unknown = files
    .filesWithIdentifier("get post")
    .filter(({ kind, path }) => kind === "source" && !runtimes.has(runtimeOf(path)) && !paths.has(path))
    .find(({ path }) => declaresRoutes(files, path) && !isInstalledCopy(files, path));
  return unknown ? [...known, { framework: "an unknown framework", file: unknown.path }] : known;
}

export const unreadFrameworkGap = ({ framework, file }: FrameworkUse): string =>
  `The routes of ${framework} are not read. Open ${file}.`;

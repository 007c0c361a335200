import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readQuery } from "../../src/query/query.js";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { check, textOf } from "../support/property.js";
import { makeFolder } from "../support/repository.js";

const locate = (files, query, options = {}) => openNavigator(makeFolder(files)).locate({ query, ...options });
const placesOf = async (...args) => (await locate(...args)).hits.map(({ path, line }) => `${path}:${line}`);

/** A function `divide` that fails on line 7, below one that does not. */
const braces = (keyword, top = "") =>
  `${top}\n${keyword} first(n) {\n  return n;\n}\n\n${keyword} divide(n) {\n  return n / zero;\n}\n`;
const inClass = (top, keyword = "public int") =>
  `${top}\nclass Ledger {\n  ${keyword} first(int n) { return n; }\n\n  ${keyword} divide(int n) {\n    int zero = 0;\n    return n / zero;\n  }\n}\n`;
const PYTHON = "def first(n):\n    return n\n\n\ndef divide(n):\n    zero = 0\n    return n / zero\n";
const RUBY = "class Ledger\n  def first(n)\n    n\n  end\n\n  def divide(n)\n    n / 0\n  end\nend\n";
/** It has every word of each message, so only the frame can put the source first. */
const DECOY = {
  "docs/errors.md": "# Division by zero\n\nAn error, exception or panic: attempt to divide by zero in the ledger.\n",
};

const TRACES = {
  Python: [
    "app/ledger.py",
    PYTHON,
    'Traceback (most recent call last):\n  File "/srv/x/app/ledger.py", line 7, in divide\n    return n / zero\n  File "/usr/lib/python3.11/fractions.py", line 9, in forward\n    raise\nZeroDivisionError: division by zero',
  ],
  "an installed Python package": [
    "src/books/ledger.py",
    PYTHON,
    'Traceback (most recent call last):\n  File "C:\\venv\\Lib\\site-packages\\books\\ledger.py", line 7, in divide\nZeroDivisionError: division by zero',
  ],
  pytest: [
    "app/ledger.py",
    PYTHON,
    "app/ledger.py:7: in divide\n    return n / zero\nE   ZeroDivisionError: division by zero",
  ],
  Node: [
    "src/ledger.js",
    braces("function"),
    "RangeError: Division by zero\n    at pad (/app/node_modules/pad/src/ledger.js:2:1)\n    at divide (file:///app/src/ledger.js:7:12)",
  ],
  webpack: [
    "src/ledger.ts",
    braces("function"),
    "RangeError: Division by zero\n    at divide (webpack://shop/./src/ledger.ts?a1:7:12)",
  ],
  Firefox: [
    "src/ledger.js",
    braces("function"),
    "RangeError: Division by zero\ndivide@http://localhost:3000/src/ledger.js:7:12",
  ],
  "the JVM": [
    "src/main/java/org/books/Ledger.java",
    inClass("package org.books;"),
    "java.lang.IllegalStateException: failed\n\tat org.books.Ledger.first(Ledger.java:3)\nCaused by: java.lang.ArithmeticException: / by zero\n\tat org.books.Ledger.divide(Ledger.java:7)\n\t... 3 more",
  ],
  ".NET": [
    "src/Ledger.cs",
    inClass("namespace Books;"),
    "System.DivideByZeroException: Attempted to divide by zero.\n   at Books.Ledger.divide(Int32 n) in D:\\a\\1\\src\\Ledger.cs:line 7",
  ],
  Go: [
    "books/ledger.go",
    braces("func", "package books"),
    "panic: runtime error: integer divide by zero\n\ngoroutine 1 [running]:\nexample.org/m/books.divide(0x1)\n\t/build/books/ledger.go:7 +0x1d",
  ],
  Rust: [
    "src/ledger.rs",
    braces("fn"),
    "thread 'main' panicked at src/ledger.rs:7:10:\nattempt to divide by zero\nstack backtrace:\n   0: core::panicking::panic\n             at /rustc/abc/library/core/src/panicking.rs:7:5",
  ],
  Ruby: [
    "lib/ledger.rb",
    RUBY,
    "/app/lib/ledger.rb:7:in 'Integer#/': divided by 0 (ZeroDivisionError)\n\tfrom /app/lib/ledger.rb:7:in `divide'",
  ],
  PHP: [
    "src/ledger.php",
    braces("function", "<?php"),
    "PHP Fatal error:  Uncaught DivisionByZeroError: Division by zero in /var/www/src/ledger.php:7\nStack trace:\n#0 /var/www/index.php(3): divide()\n#1 {main}",
  ],
  Laravel: [
    "src/ledger.php",
    braces("function", "<?php"),
    "DivisionByZeroError(code: 0): Division by zero at /var/www/src/ledger.php:7)\n[stacktrace]\n#0 /var/www/src/ledger.php(3): divide()",
  ],
  faulthandler: [
    "app/ledger.py",
    PYTHON,
    'Current thread 0x7f (most recent call first):\n  File "/x/app/ledger.py", line 7 in divide\n  File "/x/app/ledger.py", line 2 in first',
  ],
  syslog: [
    "app/ledger.py",
    PYTHON,
    'Traceback (most recent call last):#012  File "/x/app/ledger.py", line 2, in first#012  File "/x/app/ledger.py", line 7, in divide#012ZeroDivisionError: division by zero',
  ],
  "a compiler": [
    "src/ledger.c",
    braces("int"),
    "../src/ledger.c:2:1: warning: unused\n../src/ledger.c:7:12: error: division by zero",
  ],
  tsc: ["src/ledger.ts", braces("function"), "src/ledger.ts(7,14): error TS2304: Cannot find name 'zero'."],
};

it.each([
  ["app/ledger.py", PYTHON, "File ~/x/app/ledger.py:2, in divide(n)\nZeroDivisionError: division by zero"],
  ["app/ledger.py", PYTHON, "│ /x/app/ledger.py:2 in divide    │\nZeroDivisionError: division by zero"],
  ["src/ledger.js", braces("function"), "RangeError: Division by zero\n ❯ divide src/ledger.js:3:1"],
  ["src/ledger.js", braces("function"), "RangeError: Division by zero\n    at divide (/app/dist/main.js:3:1)"],
  [
    "m/ledger.go",
    braces("func", "package m"),
    "WARNING: DATA RACE\n  example.org/m.divide()\n      /x/m/ledger.go:3 +0x1d",
  ],
  ["m/ledger.go", braces("func", "package m"), "panic recovered:\n/x/m/ledger.go:3 (0x9a)\n\tdivide: return n / zero;"],
  ["src/ledger.c", braces("int"), "==1== Invalid read\n==1==    at 0x4E4: divide (ledger.c:3)"],
  ["src/ledger.c", braces("int"), "* thread #1\n  * frame #0: 0x01 app`divide(n=1) at ledger.c:3:5"],
  ["lib/ledger.dart", braces("int"), "Unhandled exception:\n#0      divide (package:books/ledger.dart:3:5)"],
  [
    "src/ledger.lua",
    RUBY.replaceAll("  def", "function"),
    "stack traceback:\n\tsrc/ledger.lua:3: in function 'divide'",
  ],
  [
    "lib/ledger.ex",
    RUBY.replaceAll("(n)", "(n) do"),
    "** (ArithmeticError)\n    (books 1.0) lib/ledger.ex:3: Ledger.divide/1",
  ],
  [
    "src/ledger.rs",
    braces("fn"),
    "thread 'main' panicked at src/ledger.rs:3:1:\nboom\n   2: books::divide\n             at ./src/ledger.rs:3:1",
  ],
  ...[
    "   bei Books.Ledger.divide(Int32 n) in C:\\src\\Ledger.cs:Zeile 3.",
    "   在 Books.Ledger.divide(Int32 n) 位置 C:\\src\\Ledger.cs:行号 3",
    "   à Books.Ledger.divide(Int32 n)",
    "  at Books.Ledger.divide (System.Int32 n) [0x00012] in /x/src/Ledger.cs:3",
    "Books.Ledger:divide (int) (at src/Ledger.cs:3)",
    "Books.Ledger.divide(int n) in Ledger.cs",
    "    /x/src/Ledger.cs(3,0): at Books.Ledger.divide(Int32 n)",
  ].map((frames) => ["src/Ledger.cs", inClass("namespace Books;"), `Error: division by zero\n${frames}`]),
  ...[
    "\torg.books.Ledger.divide(Ledger.java:3)",
    "\tat org.books.Ledger.divide(Unknown Source)",
    "\tat org.books.Ledger.divide(SourceFile:3)",
    "org.books.Ledger in divide at line 3",
  ].map((frames) => ["org/books/Ledger.java", inClass("package org.books;"), `Error: division by zero\n${frames}`]),
  ...[
    "divide @ ledger.js:3",
    "\tdivide (ledger.js:3)",
    "src/ledger.js (3:1) @ divide",
    "    at first (/x/src/ledger.js:3:1) {\n  [cause]: RangeError: zero\n      at divide (/x/src/ledger.js:3:2)",
  ].map((frames) => ["src/ledger.js", braces("function"), `Error: division by zero\n${frames}`]),
  ...[
    "/x/app/ledger.py, line 1, in first\n/x/app/ledger.py, line 2, in divide",
    "  app/ledger.py in divide at line 2",
    "> /x/app/ledger.py(2)divide()",
    ">       return n / zero\nE       ZeroDivisionError\n\napp/ledger.py:2: ZeroDivisionError",
  ].map((frames) => ["app/ledger.py", PYTHON, `Error: division by zero\n${frames}`]),
  ...["   0: rust_begin_unwind\n   1: books::ledger::divide\n   2: books::ledger::first"].map((frames) => [
    "src/ledger.rs",
    braces("fn"),
    `Error: division by zero\n${frames}`,
  ]),
  ...[
    "\t2: from main.rb:1:in `<main>'\n\t1: from /x/lib/ledger.rb:3:in `first'\n/x/lib/ledger.rb:2:in `divide': zero",
    "[PROJECT_ROOT]/lib/ledger.rb:3 :in `divide`",
  ].map((frames) => ["lib/ledger.rb", RUBY, `Error: division by zero\n${frames}`]),
  ...["  at src/ledger.php:3\n  at divide(1)\n     (index.php:4)"].map((frames) => [
    "src/ledger.php",
    braces("function", "<?php"),
    `Error: division by zero\n${frames}`,
  ]),
])("finds the function of a frame in %s whose line has drifted", async (path, source, query) => {
  expect((await locate({ [path]: source, ...DECOY }, query)).hits[0]).toMatchObject({
    path,
    within: expect.stringMatching(/divide$/),
    why: expect.stringContaining("a frame"),
  });
});

describe.each(Object.entries(TRACES))("a trace of %s", (_, [path, source, trace]) => {
  it("puts its innermost frame in the repository first, however it was copied", async () => {
    const navigator = openNavigator(makeFolder({ [path]: source, ...DECOY }));
    const copies = [
      trace,
      trace.replaceAll("\n", "\r\n"),
      `It fails on start:\n\n\`\`\`\n${trace}\n\`\`\``,
      JSON.stringify({ level: "error", msg: "request failed", stack: trace }),
      `\u001b[31m${trace}\u001b[0m`,
    ];
    for (const query of copies)
      expect((await navigator.locate({ query })).hits[0], query).toMatchObject({ path, line: 7 });
  });
});

const withPrefix = (prefix) => (trace) => trace.replace(/^/gm, prefix);
const COLLECTED = {
  logcat: withPrefix("01-01 10:00:00.123  1234  1234 E AndroidRuntime: "),
  Apache: withPrefix("[Mon Jan 01 10:00:00.123 2024] [wsgi:error] [pid 12] [remote 1.2.3.4:5] "),
  Kubernetes: withPrefix("2024-01-01T00:00:00.123456789Z stderr F "),
  "a quoting reply": withPrefix("> "),
  "Docker's records": (trace) => trace.replace(/.+/g, (line) => JSON.stringify({ log: `${line}\n`, stream: "stderr" })),
  "a record in a record": (trace) => JSON.stringify({ log: JSON.stringify({ level: "error", stack: trace }) }),
  "a JSON list": (trace) => JSON.stringify({ stacktrace: trace.split("\n") }, null, 2),
  logfmt: (trace) => `level=error stack=${JSON.stringify(trace)}`,
  "a web page": (trace) => trace.replaceAll('"', "&quot;").replaceAll(">", "&gt;").replaceAll("\n", "<br>"),
  "one line": (trace) => trace.replace(/\s*\n\s*/g, " "),
  "lines with no indentation": (trace) => trace.replace(/^[ \t]+/gm, ""),
};

// The line numbers have drifted, so only a frame that keeps its function's name finds the place.
it.each([
  [
    "app/ledger.py",
    PYTHON,
    'Traceback (most recent call last):\n  File "/x/app/ledger.py", line 1, in first\n    return divide(n)\n  File "/x/app/ledger.py", line 2, in divide\n    return n / zero\nZeroDivisionError: zero',
  ],
  [
    "books/ledger.go",
    braces("func", "package books"),
    "panic: zero\n\ngoroutine 1 [running]:\nm/books.divide(0x1)\n\t/x/books/ledger.go:2 +0x1d\nm/books.first()\n\t/x/books/ledger.go:3 +0x2",
  ],
  [
    "src/ledger.rs",
    braces("fn"),
    "stack backtrace:\n   0: books::divide\n             at ./src/ledger.rs:2:5\n   1: books::first\n             at ./src/ledger.rs:3:5",
  ],
  [
    "src/ledger.php",
    braces("function", "<?php"),
    "Uncaught Error: zero in /x/src/ledger.php:2\nStack trace:\n#0 /x/src/ledger.php(3): divide()\n#1 /x/index.php(3): first()",
  ],
])("reads a trace in %s, whatever a log has made of its lines", async (path, source, trace) => {
  const navigator = openNavigator(makeFolder({ [path]: source, ...DECOY }));
  for (const [form, write] of Object.entries(COLLECTED))
    expect((await navigator.locate({ query: write(trace) })).hits[0], form).toMatchObject({
      within: "divide",
      why: expect.stringContaining("a frame"),
    });
});

it.each([
  "warn: Shop.Cluster.Health[0]\n      could not renew lease for alpha after 5 attempts",
  'Why do I get "could not renew lease for alpha after 5 attempts" from the health check?',
  "I keep seeing this in the health logs:\n\ncould not renew lease for alpha after 5 attempts\n\nAny idea?",
])("finds the format string of a message that has no level: %s", async (query) => {
  const files = {
    "step.rs": 'fn step() {\n  warn!("could not renew lease \\\n    for {n} after {k} attempts");\n}',
    "health.rs":
      "fn renew_lease() {\n  // The health check could not renew a lease, after some attempts.\n  renew(lease, attempts);\n}",
  };
  expect((await placesOf(files, query))[0]).toBe("step.rs:2");
});

describe("a frame", () => {
  const frame = (line, source = "") =>
    `Traceback (most recent call last):\n  File "/x/app/ledger.py", line ${line}, in divide\n${source}ValueError: no`;

  it("is found at its function when the line has drifted, and at its line when the trace shows that", async () => {
    const files = { "app/ledger.py": PYTHON };
    expect((await locate(files, frame(2))).hits[0]).toMatchObject({
      line: 5,
      within: "divide",
      why: expect.stringContaining("a frame"),
    });
    expect((await placesOf(files, frame(900, "    return n / zero\n")))[0]).toBe("app/ledger.py:7");
  });

  it.each([
    "at org.books.Ledger$divide$2.invokeSuspend(Ledger.kt:7)",
    "at org.books.Ledger.divide$default(Ledger.kt:7)",
    "at org.books.Ledger.divide-Ab3xQ9k(Ledger.kt:7)",
    "at org.books.Ledger.$anonfun$divide$1$adapted(Ledger.scala:7)",
    "at Books.Ledger.<divide>g__Check|3_0(Int32 n)",
    "   3: books::ledger::{impl#0}::divide::{async_fn#0}\n      at ./src/ledger.rs:7:5",
    "books.(*Ledger).divide.deferwrap1()\n\t/src/books/ledger.go:7 +0x1d",
  ])("has the name that was written, without what its compiler added: %s", (text) => {
    expect(readQuery(`Error: failed\n${text}`).traces[0][0].names.at(-1)).toBe("divide");
  });

  it("is found at a line that has been edited since", async () => {
    expect((await placesOf({ "app/ledger.py": PYTHON }, frame(2, "    return float(n) / zero\n")))[0]).toBe(
      "app/ledger.py:7",
    );
  });

  it("is matched by the longest end of its path", async () => {
    expect(
      (await placesOf({ "ledger.py": PYTHON, "app/ledger.py": PYTHON, "old/ledger.py": PYTHON }, frame(7)))[0],
    ).toBe("app/ledger.py:7");
  });

  it("of a library is not taken for a file of the same name", async () => {
    const trace = "TypeError: bad\n    at pad (/app/node_modules/pad/index.js:2:1)";
    const { hits } = await locate({ "index.js": "function start() {\n  return pad;\n}\n" }, trace);
    expect(hits.map(({ why }) => why).join()).not.toContain("frame");
  });
});

it.each([
  ["app/(shop)/[id]/page.tsx:12:5 - error TS2304: Cannot find name", "app/(shop)/[id]/page.tsx"],
  ["e: /build/Cart.kt: (12, 5): Unresolved reference: total", "/build/Cart.kt"],
  ["/build/cart.ts\n  12:5  error  'total' is not defined  no-undef", "/build/cart.ts"],
  ["ERROR in ./cart.ts 12:4-9", "./cart.ts"],
  ["::error file=cart.ts,line=12,col=5::Cannot find name", "cart.ts"],
  ["./deploy.sh: line 12: ship: command not found", "./deploy.sh"],
  ["make: *** [Makefile:12: all] Error 1", "Makefile"],
  ['{"level":"ERROR","source":{"file":"/build/cart.go","line":12},"msg":"no total"}', "/build/cart.go"],
])("reads the place in %j", (text, path) => {
  expect(readQuery(text).traces).toMatchObject([[{ path, line: 12 }]]);
});

describe("a log line", () => {
  it("finds the advice that follows an error, inside a literal of several lines", async () => {
    const files = {
      "hint.py":
        'def hint(cause):\n    return f"""{cause}\n\nTry again with the {flag} option, which allows longer patterns\n"""\n',
      "pattern.py": "def pattern_error(option):\n    # A pattern is too long.\n    return option.longer_patterns\n",
    };
    const text = "error: pattern is too long\n\nTry again with the --wide option, which allows longer patterns";
    expect((await placesOf(files, text))[0]).toBe("hint.py:4");
  });

  it.each([
    ["a.go", 'log.Printf("could not ship %q to dock %d: dock is closed", id, dock)'],
    ["a.py", 'log.warning(f"could not ship {id!r} to dock {dock}: dock is closed")'],
    ["a.js", "console.warn(`could not ship ${id} to dock ${dock}: dock is closed`);"],
    ["a.rb", 'logger.warn "could not ship #{id} to dock #{dock}: dock is closed"'],
    ["a.java", 'log.warn("could not ship " + id + " to dock " + dock + ": dock is closed");'],
  ])("finds the format string in %s", async (path, statement) => {
    const files = {
      [path]: `\n\n${statement}\n`,
      "dock.md": "# Dock\n\nA closed dock could not ship. The dock is closed to ships.\n",
    };
    const { hits } = await locate(files, '2026-03-01 10:00:01 WARN could not ship "AB-12" to dock 7: dock is closed');
    expect(hits[0]).toMatchObject({ path, line: 3, why: expect.stringContaining("prints the message") });
  });

  const shop = {
    "errors.rs": '\n#[error("crate {0} is too heavy")]\nHeavy(u32),\n',
    "messages.properties": "dock.full=All berths of {0} are taken\n",
    "load.go": [
      'log.Printf("could not load %s onto %s", crate, ship)',
      'log.Printf("could not load onto %s", ship)',
      'log.Printf("unloading failed: %v", err)',
    ].join("\n"),
    // These hold the rare words of the values.
    ...Object.fromEntries(
      Array.from({ length: 30 }, (_, at) => [
        `port${at}.go`,
        "// Heavy load: srv harbour manifests rotterdam example\n",
      ]),
    ),
  };

  it.each([
    ["Mar 11 10:22:31 web1 app[812]: crate /srv/harbour/manifests/rotterdam is too heavy", "errors.rs", 2],
    ["web_1  | [10:22:31 WRN] All berths of pier 12 are taken", "messages.properties", 1],
    ['time="2026-03-01T10:00:01Z" level=error msg="could not load onto rotterdam@example.org"', "load.go", 2],
    ["could not load /srv/harbour/manifests onto Aurora", "load.go", 1],
    ['{"level":"error","msg":"unloading failed: harbour manifests are too old to be read"}', "load.go", 3],
  ])("is found whatever its values and its logger: %s", async (line, path, number) => {
    const { hits } = await locate(shop, line);
    expect(hits[0]).toMatchObject({ path, line: number, why: expect.stringContaining("prints the message") });
  });
});

describe("a report", () => {
  const files = {
    "shop/cart.py": [
      "class Cart:",
      "    def add(self, item):",
      "        self.items.append(item)",
      "",
      "    def total(self):",
      '        """The total price of the cart, with its discount."""',
      "        price = sum(item.price for item in self.items)",
      "        return apply_coupon(price, self.coupon)",
      "",
      "",
      "def apply_coupon(price, coupon):",
      "    if coupon.percent:",
      "        return price - price * coupon.percent // 100",
      "    return price",
      "",
    ].join("\n"),
    "shop/mail.py": "def send(mail):\n    deliver(mail)\n",
    "tests/test_cart.py": "def test_total():\n    assert Cart().total() == 0  # total discount coupon rounds price\n",
    "docs/cart.md": "# Cart\n\nThe total of a cart has the discount of its coupon.\n",
  };
  const issue = [
    "Cart.total() rounds the discount down",
    "<!-- Please say how to send mail. -->",
    'With a "ten percent" coupon the price is wrong. I think that this is the cause:',
    "```",
    "return price - price * coupon.percent // 100",
    "```",
  ].join("\n");

  it("gives the functions to change, at a line of their code, with the reason", async () => {
    const { hits } = await locate(files, issue);
    expect(hits.slice(0, 2).sort((a, b) => a.line - b.line)).toMatchObject([
      { within: "Cart.total", line: 8, range: { start: 5, end: 8 }, why: "named in the text" },
      { within: "apply_coupon", line: 13, why: "shares its code" },
    ]);
    expect(hits.map(({ path }) => path)).not.toContain("shop/mail.py");
  });

  it.each([
    ['total() crashes on "0.00"', true, []],
    ["Can't chain two coupons", true, []],
    ['"connection refused" is logged when retrying', false, ["connection refused"]],
    ['where is "connection refused" logged', false, ["connection refused"]],
    ['retry after "connection refused"', false, ["connection refused"]],
    ["coupon rounding rules", false, []],
  ])("is told from a question or a phrase in one line: %s", (text, isReport, phrases) => {
    const query = readQuery(text);
    expect([query.report !== undefined, query.phrases]).toEqual([isReport, phrases]);
  });

  it("is read into typed parts", () => {
    const { title, phrases, report } = readQuery(issue);
    expect(title.text).toBe("Cart.total() rounds the discount down");
    expect(phrases).toEqual([]);
    expect(report.identifiers).toContainEqual({ names: ["Cart", "total"], zone: "title" });
    expect(report.identifiers).toContainEqual({ names: ["coupon", "percent"], zone: "source" });
  });

  it("gives the same hits through standard input, a server and the library", async () => {
    const root = makeFolder(files);
    const { hits } = runCli(root, ["locate", "-"], {}, issue).json;
    expect((await openNavigator(root).locate({ query: issue })).hits).toMatchObject(hits);
    expect((await (await connectServer(root)).call("locate", { query: issue })).data.hits).toEqual(hits);
    expect(
      runCli(root, ["-"], {}, Buffer.from(`\ufeff${issue.replaceAll("\n", "\r\n")}`, "utf16le")).json.hits,
    ).toEqual(hits);
  });

  it("is not echoed", () => {
    const { stdout, json } = runCli(
      makeFolder(files),
      ["locate", "-", "--json"],
      {},
      `${issue}\n${"unheard of ".repeat(9_000)}`,
    );
    expect(json.hits.length).toBeGreaterThan(0);
    expect(stdout.split("unheard").length).toBeLessThan(3);
  });

  it("is refused past 256 KiB, and so is empty input", async () => {
    const root = makeFolder(files);
    const longest = `${"é".repeat(128 * 1024 - 3)} total`;
    expect((await locate(files, longest)).hits[0].path).toBe("shop/cart.py");
    await expect(locate(files, `${longest}s`)).rejects.toMatchObject({
      code: "INVALID_INPUT",
      message: expect.stringContaining("256 KiB"),
    });
    expect(runCli(root, ["locate", "-"], {}, `${longest}s`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("256 KiB"),
    });
    expect(runCli(root, ["locate", "-"], {}, "")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("empty"),
    });
  });

  it("of any text gives hits whose lines exist and lie in their ranges", async () => {
    const navigator = openNavigator(makeFolder(files));
    const pieces = [
      "\n",
      "\n  ",
      " ",
      '"',
      "`",
      "```\n",
      "<!--",
      "-->",
      '{"msg":"',
      "\\n",
      "at ",
      'File "',
      "shop/cart.py",
      '", line ',
      ":",
      "0",
      "13",
      "999",
      ", in ",
      "total",
      "(",
      ")",
      "Error: ",
      "coupon",
      "\ud800",
    ];
    await check(
      fc.asyncProperty(textOf(pieces, 30), async (text) => {
        for (const { path, line, range } of (await navigator.locate({ query: `${text}.` })).hits) {
          expect([1, range.start, line, range.end, files[path].split("\n").length]).toSatisfy((order) =>
            order.every((each, at) => each >= (order[at - 1] ?? 1)),
          );
        }
      }),
      200,
    );
  });
});

it.each([
  [
    "src/Ledger.php",
    "<?php\nclass Ledger {\n  function other() {\n  }\n  function divide() {\n  }\n}",
    "Uncaught Error: x in /var/www/src/Ledger.php:3\nStack trace:\n#0 /var/www/index.php(3): Ledger->divide()\n#1 {main}",
  ],
  [
    "src/Ledger.php",
    "<?php\nclass Ledger {\n  function other() {\n  }\n  function divide() {\n  }\n}",
    "Stack trace:\n#0 /var/www/src/Ledger.php(3): intdiv()\n#1 [internal function]: Ledger->divide()\n#2 {main}",
  ],
  [
    "Ledger.swift",
    "\nstruct Ledger {\n  func other() {\n  }\n  func divide(by: Int) {\n  }\n}",
    "Thread 0 Crashed:\n0   Shop   0x1004 closure #1 in Ledger.divide(by:) + 120 (Ledger.swift:3)",
  ],
])("finds a frame's function in %s after its line has drifted", async (path, text, query) => {
  const { hits } = await openNavigator(makeFolder({ [path]: text })).locate({ query });
  expect(hits[0]).toMatchObject({ path, line: 5, why: expect.stringContaining("a frame") });
});

it("reads the frames of a JSON record in their own order", async () => {
  const frames = [2, 7].map((lineno) => ({ filename: "/x/app/ledger.py", lineno }));
  const response = {
    message: "zero",
    file: "/x/app/ledger.py",
    line: 7,
    trace: [{ file: "/x/app/ledger.py", line: 2 }],
  };
  for (const query of [JSON.stringify({ level: "error", exception: { frames } }), JSON.stringify(response, null, 4)])
    expect((await placesOf({ "app/ledger.py": PYTHON }, query))[0]).toBe("app/ledger.py:7");
});

it.each([
  ...[
    "1>C:\\src\\Ledger.cs(7,5,7,9): error CS0103: zero",
    "Error\tCS0103\tzero\tBooks\tC:\\src\\Ledger.cs\t7\tActive",
  ].map((query) => ["src/Ledger.cs", inClass("namespace Books;"), query]),
  ...[
    "/x/src/ledger.js\n  2:1  warning  unused\n  7:5  error  zero",
    "SyntaxError: /x/src/ledger.js: Unexpected token (7:5)",
    "The bug is on line 7 of src/ledger.js",
    "look at `src/ledger.js` line 7",
    "https://example.org/a/-/blob/main/src/ledger.js?ref_type=heads#L7-8",
    '[\n  {\n    "resource": "/x/src/ledger.js",\n    "message": "zero",\n    "startLineNumber": 7\n  }\n]',
  ].map((query) => ["src/ledger.js", braces("function"), query]),
  ...[" ------ -----\n  Line   src/ledger.php\n ------ -----\n  7      Undefined variable"].map((query) => [
    "src/ledger.php",
    braces("function", "<?php"),
    query,
  ]),
])("finds the line that a tool or a person gives in %s: %#", async (path, source, query) => {
  expect((await placesOf({ [path]: source, ...DECOY }, query))[0]).toBe(`${path}:7`);
});
